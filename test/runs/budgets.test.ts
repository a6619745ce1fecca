import { describe, expect, it } from 'vitest';
import { DAY } from '../../src/core/clock.ts';
import { call } from '../fakes/agent.ts';
import { analyst } from '../fakes/analyst.ts';
import { QUESTION } from '../fakes/world.ts';
import { PLATFORMS, setUpTeam } from '../setup-team.ts';

const script = analyst({ agent: () => 'Noted.' });

describe.each(PLATFORMS)('token caps on %s', (platform) => {
  it('refuses one person past their cap, across a restart, until the next day', async () => {
    const options = { script, env: { FOOTNOTE_PERSON_TOKENS: '100' } };
    const { ana, ben, general, groq, clock, ask, restart } = await setUpTeam(platform, options);
    await ask(ana, general, 'hello');
    await restart();
    const calls = groq.requests.length;
    expect((await ask(ana, general, 'hello')).text).toMatch(/your daily cap of 100 tokens.*FOOTNOTE_PERSON_TOKENS/);
    expect(groq.requests).toHaveLength(calls);
    expect((await ask(ben, general, 'hello')).text).toContain('Noted.');
    clock.advance(DAY);
    expect((await ask(ana, general, 'hello')).text).toContain('Noted.');
  });

  it("refuses everyone past the day's cap, and still shows the usage, privately", async () => {
    const options = { script, env: { FOOTNOTE_DAILY_TOKENS: '100' } };
    const { ana, ben, general, ask, privately } = await setUpTeam(platform, options);
    await ask(ana, general, 'hello');
    expect((await ask(ben, general, 'hello')).text).toContain('FOOTNOTE_DAILY_TOKENS');
    const { text } = await privately(ben, () => ben.mention(general, 'usage'));
    expect(text).toMatch(/You: 0 tokens, 100,000 left.*Everyone: [1-9][\d,]+ tokens .*, 0 left.*about 0 reports/s);
  });

  it('ends research that meets its cap with quotes', async () => {
    const { ana, general, groq, research, answerIn } = await setUpTeam(platform, {
      env: { FOOTNOTE_RUN_TOKENS: '50' },
    });
    const { text } = await answerIn(await research(ana, general, QUESTION));
    expect(text).toMatch(/fell 22%.*This run met its cap of 50 tokens/s);
    expect(groq.requests).toHaveLength(1);
  });

  it('says how many reports remain on a free key only', async () => {
    const free = await setUpTeam(platform, { script });
    expect((await free.ask(free.ana, free.general, 'hello')).text).toMatch(/about 30 reports left today, 1\d for you/);
    const paid = await setUpTeam(platform, { script, plan: 'paid' });
    expect((await paid.ask(paid.ana, paid.general, 'hello')).text).not.toContain('left today');
  });
});

it('ends an agent that meets its cap with what it has read', async () => {
  const { ana, general, ask } = await setUpTeam('slack', {
    script: () => call('web_search', { queries: [QUESTION] }),
    env: { FOOTNOTE_RUN_TOKENS: '50' },
  });
  expect((await ask(ana, general, QUESTION)).text).toMatch(/fell 22%.*This run met its cap/s);
});
