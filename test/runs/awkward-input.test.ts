import { describe, expect, it } from 'vitest';
import { analyst, markOf } from '../fakes/analyst.ts';
import { article, QUESTION } from '../fakes/world.ts';
import { file, PLATFORMS, setUpTeam, textOf } from '../setup-team.ts';

const script = analyst({ agent: () => 'Noted.' });
const FACT = 'Heat pump sales in Europe fell 22% in 2024';

describe.each(PLATFORMS)('on %s', (platform) => {
  it('answers a mention that it missed, when the platform sends it again', async () => {
    const { ana, general, restart, answerIn, answers } = await setUpTeam(platform, { script });
    const missed = [];
    await restart(() => missed.push(ana.mention(general, 'hello')));
    const { thread, redeliver } = await missed[0];
    await redeliver();
    await answerIn(thread);
    expect(answers(thread)).toHaveLength(1);
  });

  it('says privately what to do where it may not answer', async () => {
    const { ana, fake, groq, privately } = await setUpTeam(platform);
    const closed = fake.addChannel('sales', { withoutBot: true, botMayNot: ['post', 'thread'] });
    const hint = await privately(ana, () => ana.command(closed, 'research', QUESTION));
    expect(hint.text).toMatch(platform === 'slack' ? /\/invite/ : /Ask an admin.*Send Messages/);
    expect(groq.requests).toEqual([]);
  });

  it("checks what an alert bot posted, under the bot's name", async () => {
    const { ana, general, fake, groq, ask } = await setUpTeam(platform);
    const pager = fake.addUser('pager', 'bot');
    const { thread } = await (platform === 'slack'
      ? pager.sendRaw(general, { attachments: [{ title: FACT }] })
      : pager.sayWith(general, '', { embeds: [{ type: 'rich', title: FACT }] }));
    await ask(ana, thread, 'Is this true?');
    expect(groq.requests[0].prompt).toContain(`pager: ${FACT}`);
  });

  it('reads a long paste that came as message.txt, with no words beside it', async () => {
    const { ana, general, groq, ask } = await setUpTeam(platform, { script });
    await ask(ana, general, '', [file('message.txt', 'The launch moved to May.')]);
    expect(groq.requests[0].prompt).toContain('The launch moved to May.');
  });

  it('shows every cell of a table, lined up where there are no tables', async () => {
    const table = '| Country | Colour |\n| --- | --- |\n| France | blue |\n| Luxembourg | red |';
    const { ana, general, ask } = await setUpTeam(platform, { script: analyst({ agent: () => table }) });
    const { text } = await ask(ana, general, 'make a table');
    expect(text).toMatch(/Country.*Colour.*France.*blue.*Luxembourg.*red/s);
    expect(text.includes('```')).toBe(platform === 'discord');
  });

  it('links a source whose title and address hold brackets', async () => {
    const { ana, general, web, fake, research, answerIn, filesIn } = await setUpTeam(platform);
    for (const path of Object.keys(web.pages)) delete web.pages[path];
    web.pages['/Pump_(heat)'] = article('Sales] &gt; forecast\n[draft', `${FACT}, to 2.2 million units.`);
    const thread = await research(ana, general, QUESTION);
    await answerIn(thread);
    const link = /\/Pump_(%28heat%29|\(heat\))/;
    expect(JSON.stringify(fake.calls)).toMatch(link);
    expect(textOf(filesIn(thread)[0])).toMatch(/\[Sales\\\] \\?> forecast \\\[draft\]\(<?http/);
  });

  it.each([
    ['de', 'Wie läuft der Absatz von Wärmepumpen in Europa?', 'Der Absatz sank 2024 um 22%', '## Quellen'],
    ['ja', '欧州のヒートポンプの販売はどうですか？', '欧州の販売は2024年に22%減少しました', '## 出典'],
  ])('answers a question in %s in that language, headings included', async (language, question, sentence, heading) => {
    const parts = [{ question, query: QUESTION, answerWords: [] }];
    const foreign = analyst({
      plan: () => ({ json: { language, question: '', parts } }),
      write: ({ prompt }) => `# ${question}\n\n${sentence} ${markOf(prompt, FACT)}.`,
    });
    const { ana, general, groq, research, answerIn, filesIn } = await setUpTeam(platform, { script: foreign });
    const thread = await research(ana, general, question);
    expect((await answerIn(thread)).text).toContain(sentence);
    expect(groq.requests[1].prompt).toContain('in the language of the question');
    expect(textOf(filesIn(thread)[0])).toContain(heading);
  });

  it('keeps both facts when two people save one at the same moment', async () => {
    const { ana, ben, admin, general, privately } = await setUpTeam(platform);
    const save = (person, fact) => privately(person, () => person.command(general, 'remember', fact, { for: 'team' }));
    await Promise.all([save(ana, 'The office closes at six'), save(ben, 'Invoices go to Dana')]);
    const { text } = await privately(admin, () => admin.command(general, 'memory'));
    expect(text).toContain('closes at six');
    expect(text).toContain('go to Dana');
  });
});

it('answers a Discord command although the connection is lost during its look-ups', async () => {
  const { ana, general, fake, research, answerIn } = await setUpTeam('discord');
  fake.fail('describe', 'lost', 2);
  expect((await answerIn(await research(ana, general, QUESTION))).text).toContain('[1]');
});
