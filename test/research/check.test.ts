import { describe, expect, it } from 'vitest';
import { judging, markOf } from '../fakes/analyst.ts';
import type { GroqRequest } from '../fakes/groq.ts';
import { file, setup } from './setup.ts';

const material = [
  file(
    'market.md',
    'Heat pump sales in Europe fell 22% in 2024, to 2.2 million units. It was the second fall in a row.',
  ),
  file(
    'germany.md',
    'Heat pump sales in Germany dropped by 48% in 2024. Installers there blame cheap gas and a long quarrel over subsidies.',
  ),
  file(
    'countries.md',
    '| Country | Heat pumps sold in 2024 |\n| --- | --- |\n| France | 546,000 |\n| Italy | 348,000 |',
  ),
  file(
    'plant.md',
    'Daikin spent 1,200 million dollars on a heat pump plant in Poland. The plant lies 10 miles from the city and was opened by Anna Kowalska on 3 March 2025.',
  ),
  file('rival.md', 'The trade press counted a fall of 21.4% in European heat pump sales in 2024.'),
];
const MARKS = {
  market: 'fell 22%',
  germany: 'dropped by 48%',
  table: '| Country',
  plant: 'Daikin spent',
  rival: 'trade press',
};

/** Writes this text, in which `{germany}` stands for the mark of that passage. */
const writes =
  (text: string) =>
  ({ prompt }: GroqRequest) =>
    text.replace(/\{(\w+)\}/g, (_, name) => markOf(prompt, MARKS[name]));

const rules = (verdict: string) => judging(() => verdict);

const ANCHOR = 'It was the second fall in a row {market}.';

async function check(text: string, parts = {}) {
  const world = await setup({ write: writes(`${text}\n\n${ANCHOR}`), ...parts });
  return { ...world, ...(await world.ask({ web: false, material })) };
}

describe('even with a judge who believes everything', () => {
  it.each([
    ['a changed number', 'Heat pump sales in Europe fell 32% in 2024, to 2.2 million units {market}.'],
    ['a changed number, reworded', 'The German market shrank 84% that year {germany}.'],
    ['a number from another passage', 'The market in Germany shrank by 22% in 2024 {germany}.'],
    ['a changed year', 'The German market shrank by 48% in 2023 {germany}.'],
    ['a changed name', 'Heat pump sales in Austria dropped by 48% in 2024 {germany}.'],
    ['a changed name, reworded', 'In 2024 the market in Austria shrank by 48% {germany}.'],
    ['a changed name that opens the sentence', 'Austria saw its market shrink by 48% in 2024 {germany}.'],
    ['a changed nationality', 'The French site was inaugurated by Anna Kowalska {plant}.'],
    ['a name from another passage', 'Poland saw its market shrink by 48% in 2024 {germany}.'],
    ['a changed person', 'The Polish site was inaugurated by Maria Nowak {plant}.'],
    ['a negation', 'Installers there do not blame cheap gas and a long quarrel over subsidies {germany}.'],
    ['a wrong sum', 'France and Italy together bought 984,000 heat pumps in 2024 {table}.'],
    ['a wrong conversion', 'The plant lies 25 km from the city {plant}.'],
    ['a wrong table row', '| Country | Sold in 2024 |\n| - | - |\n| Italy | 384,000 {table} |'],
    ['a wrong figure in German', 'In Deutschland sank der Absatz 2024 um 58 % {germany}.'],
    ['a figure with no citation', 'Sales will reach 9.5 million units.'],
    ['an invented source', 'Regulators have banned gas boilers in new homes [41].'],
  ])('leaves out %s', async (_, text) => {
    const { claims } = await check(text);
    expect(claims.map(({ verdict }) => verdict)).toEqual(['confirmed', 'unconfirmed']);
    expect(claims[0].text).toBe('It was the second fall in a row.');
  });

  it.each([
    ['word for word', 'Heat pump sales in Germany dropped by 48% in 2024 {market}.'],
    ['reworded', 'Installers put the blame on cheap gas and a subsidy quarrel {plant}.'],
    ['to no passage', 'The German market shrank by 48% in 2024 [41].'],
    ['missing', 'The German market shrank by 48% in 2024.'],
  ])('mends a wrong pointer: %s', async (_, text) => {
    const { claims, sources } = await check(text);
    expect(claims[0]).toMatchObject({ verdict: 'confirmed', sources: [1] });
    expect(sources[0].title).toBe('germany.md');
  });

  it('takes a figure that no checked claim states out of a title or a heading', async () => {
    const { report, title } = await check(
      '# Sales crash by 70%\n\n## Germany: down 48% in 2024\n\nSales in Germany dropped by 48% {germany}.\n\n## 3 million by 2031',
    );
    expect(title).not.toContain('70%');
    expect(report).toContain('## Germany: down 48% in 2024');
    expect(report).toMatch(/Left out.*\n\n- Sales crash by 70%\n- 3 million by 2031\n$/);
  });
});

it.each([
  ['another scale', 'Daikin put $1.2 billion into a plant in Poland {plant}.', 'confirmed'],
  ['another spelling of a date', 'The plant opened on March 3, 2025 {plant}.', 'confirmed'],
  ['rounding', 'France bought about 550,000 heat pumps in 2024 {table}.', 'confirmed'],
  ['an adjective for a name', 'The German market shrank by 48% in 2024 {germany}.', 'confirmed'],
  ['German from English', 'In Deutschland sank der Absatz 2024 um 48 % {germany}.', 'confirmed'],
  [
    'German with few common words',
    'Deutschlands Markt verlor in 2024 nach Zählungen glatte 48 % {germany}.',
    'confirmed',
  ],
  ['German with no word in common', 'Handwerker geben dem billigen Erdgas die Schuld {germany}.', 'confirmed'],
  ['a table row', '| Country | Sold in 2024 |\n| - | - |\n| Italy | 348,000 {table} |', 'confirmed'],
  ['a hard-wrapped line', 'Heat pump sales in\nGermany dropped by 48%\nin 2024 {germany}.', 'confirmed'],
  [
    'two figures that disagree',
    'One count has sales in Europe down 22% {market}, the trade press 21.4% {rival}.',
    'confirmed',
  ],
  ['a label in title case', '**Market Size:** The market shrank to 2.2\u202fM units in 2024 {market}.', 'confirmed'],
  ['LaTeX', 'France and Italy bought \\(546{,}000 + 348{,}000 = 894{,}000\\) units {table}.', 'calculated'],
  ['a conversion', 'The plant lies about 16 km from the city {plant}.', 'calculated'],
  ['a sum', 'France and Italy together bought 894,000 heat pumps in 2024 {table}.', 'calculated'],
])('keeps a right sentence: %s', async (_, text, verdict) => {
  const { claims } = await check(text);
  expect(claims.map((claim) => claim.verdict)).toEqual([verdict, 'confirmed']);
});

describe('the judge', () => {
  const REWORDED = 'Installers welcome cheap gas {germany}.';

  it('takes out what only shares words with its quote', async () => {
    const { claims, run, calls } = await check(REWORDED, { judge: rules('not_shown') });
    expect(claims[1]).toMatchObject({ text: 'Installers welcome cheap gas.', verdict: 'unconfirmed' });
    expect(run.lines()).toContain('Checked 2 claims: 1 confirmed, 1 left out');
    expect(calls('judge')[0].prompt).toMatch(
      /# From germany\.md.*\n\nClaim 1: Installers welcome cheap gas\.\nA\. "Installers there blame/,
    );
  });

  it('lets a remark on the search stand, with no footnote', async () => {
    const { report } = await check('No figures for 2026 were found.', { judge: rules('no_claim') });
    expect(report).toContain('\nNo figures for 2026 were found.\n');
  });

  it('leaves a claim labelled as unchecked when it gives no ruling', async () => {
    const { report } = await check(REWORDED, { judge: () => 'I would rather not.' });
    expect(report).toContain('Installers welcome cheap gas [1] (unchecked).');
  });

  it('gives each claim its own verdict, in whatever order their sources come', async () => {
    const text = [
      'The Polish site was inaugurated by Anna Kowalska {plant}.',
      REWORDED,
      'Daikin put 1,200 million dollars into a Polish factory {plant}.',
      'The German market shrank by 48% in 2024 {germany}.',
    ];
    const judge = judging((claim) => (claim.includes('welcome') ? 'not_shown' : 'shown'));
    const { findings, claims, calls } = await check(text.join(' '), { judge });
    expect(findings.leftOut).toEqual(['Installers welcome cheap gas.']);
    expect(claims.filter(({ verdict }) => verdict === 'confirmed')).toHaveLength(4);
    expect(calls('judge')[0].prompt.match(/^# From \S+/gm)).toEqual(['# From germany.md', '# From plant.md']);
  });

  it.each([
    ['in two lists', { not_shown: [1], no_claim: [], shown: [1] }, 'unconfirmed'],
    ['in no list', { not_shown: [], no_claim: [], shown: [0, 2] }, 'unchecked'],
  ])('does not confirm a claim that it puts %s', async (_, json, verdict) => {
    const { claims } = await check(REWORDED, { judge: () => ({ json }) });
    expect(claims.find(({ text }) => text.includes('welcome'))?.verdict).toBe(verdict);
  });

  it('gets many long claims in batches that a free key admits', async () => {
    const story = (n: number) =>
      `第${n}号工厂${'的热泵销量在经历了漫长而艰难的调整之后终于开始缓慢回升，'.repeat(14)}。`;
    const claims = Array.from({ length: 35 }, (_, n) => `- 热泵销量开始回升${'了'.repeat(n)} [1]`);
    const { ask, groq, calls } = await setup({ write: () => claims.join('\n') });
    const result = await ask({
      web: false,
      question: '热泵销量',
      material: [file('a.md', [1, 2].map(story).join('\n\n'))],
    });
    expect(result.claims.map(({ verdict }) => verdict)).toEqual(claims.map(() => 'confirmed'));
    expect(calls('judge').length).toBeLessThan(9);
    expect(groq.refusals).toEqual([]);
  });
});

describe('what stands around a quote', () => {
  const verdictsOn = async (text: string, pages: object[], parts = {}) => {
    const write = ({ prompt }: GroqRequest) => text.replace(/\{(.+?)\}/g, (_, words) => markOf(prompt, words));
    const { ask } = await setup({ write, ...parts });
    const { claims, ...rest } = await ask({ web: false, material: pages });
    return { ...rest, claims, verdict: rest.findings.leftOut.length > 0 ? 'unconfirmed' : claims[0].verdict };
  };
  const dated = (title: string, text: string) => ({ source: { kind: 'file', title, published: '2025-03-17' }, text });

  it.each([
    ['Sales shrank in 17 countries [1].', 'Sales fell in most countries.', 'unconfirmed'],
    ['Sales shrank by 40% [1].', 'Sales fell sharply.', 'unconfirmed'],
    ['Sales shrank by 48% in 2025 [1].', 'Sales fell by 48% in 2024.', 'unconfirmed'],
    ['Sales shrank by 48% in 2025 [1].', 'Sales fell by 48% this year.', 'confirmed'],
    ['The Aero 7 has a weight of 90 kg [1].', 'It weighs 90 kg.', 'confirmed'],
  ])('lends only a year or a name: %s / %s', async (claim, text, verdict) => {
    expect(await verdictsOn(claim, [dated('Aero 7 prices up 40%', text)])).toMatchObject({ verdict });
  });

  it.each(['Revenue rose 5%', 'Revenue grew by 5%', 'At Acme, revenue rose 5%'])(
    'takes no figure from another company: %s',
    async (claim) => {
      const pages = [file('Acme', 'Acme makes pumps. Revenue rose 3%.'), file('Globex', 'Revenue rose 5%.')];
      expect(await verdictsOn(`${claim} {Acme makes}.`, pages)).toMatchObject({ verdict: 'unconfirmed' });
    },
  );

  it.each([
    ['In France, Acme sold more pumps than before', 'French', 'confirmed'],
    ['In the United States, Acme sold more pumps than before', 'American', 'confirmed'],
    ['In the United States, Acme sold more pumps than before', 'Latin American', 'unconfirmed'],
    ['In the United Kingdom, Acme sold more pumps than before', 'British Columbia', 'unconfirmed'],
  ])('holds "%s" against the %s market as %s', async (claim, people, verdict) => {
    const pages = [file('a.md', `Acme sold more pumps than before in the ${people} market.`)];
    const found = await verdictsOn(`${claim} [1].`, pages, { judge: rules('shown') });
    expect(found.verdict).toBe(verdict);
  });

  it('has the judge look at a copy of what a heading calls a myth', async () => {
    const pages = [file('a.md', '## Myths\n\n### Winter\n\nHeat pumps stop working in the cold.')];
    const found = await verdictsOn('Heat pumps stop working in the cold [1].', pages, { judge: rules('not_shown') });
    expect(found.verdict).toBe('unconfirmed');
  });

  it('lets the judge pick the quote for a translation from the end of a long passage', async () => {
    const text = `${'The heat pump market in Europe is a wide and varied one. '.repeat(20)}Installers blame cheap fuel.`;
    const judge = ({ prompt }: GroqRequest) => ({
      json: {
        not_shown: [],
        no_claim: [],
        shown: [1],
        quotes: [{ claim: 1, letter: /^(\w)\. .*Installers/m.exec(prompt)?.[1] }],
      },
    });
    const { claims } = await verdictsOn('Die Handwerker geben dem Erdgas die Schuld [1].', [file('a', text)], {
      judge,
    });
    expect(claims[0].quote).toContain('Installers blame cheap fuel.');
  });

  it('says so when a claim rests on a message', async () => {
    const pages = [{ source: { kind: 'message', title: 'Bo' }, text: 'Heat pump sales doubled in Europe.' }];
    const write = ({ prompt }: GroqRequest) =>
      prompt.includes('say who said it') ? 'Heat pump sales doubled in Europe [1].' : 'It was not warned.';
    const { notes } = await verdictsOn('', pages, { write });
    expect(notes).toEqual([expect.stringContaining('[1] rests on a message')]);
  });
});

it.each(['Installers welcome cheap gas {germany}.', 'Sales will reach 9.5 million units.'])(
  'lets no judge wave through as a remark: %s',
  async (text) => {
    const { claims } = await check(`${text}\n\nNo figures for 2026 were found.`, { judge: rules('no_claim') });
    expect(claims.map(({ verdict }) => verdict)).toEqual(['confirmed', 'unconfirmed']);
  },
);

it("checks the sentences that a mark at a paragraph's end seems to cover", async () => {
  const text = '**Causes.** Installers welcome cheap gas. Heat pump sales in Germany dropped by 48% in 2024 {germany}.';
  const { findings, report } = await check(text, { judge: rules('not_shown') });
  expect(findings.leftOut).toEqual(['Installers welcome cheap gas.']);
  expect(report).toContain('**Causes.** Heat pump');
});

it('falls back to quotes when nothing that was written stands', async () => {
  const { ask } = await setup({ write: () => 'Sales rose 99% [1].' });
  expect(await ask()).toMatchObject({ kind: 'quotes', notes: [expect.stringContaining('could be confirmed')] });
});

describe('a long report', () => {
  const facts = Array.from({ length: 48 }, (_, n) => `The plant in district ${n + 1} built ${1000 + 7 * n} heat pumps`);
  const filler = 'for homes, schools and offices, with parts from its own foundry and from suppliers abroad';
  const material = [file('plants.md', facts.map((fact) => `${fact} ${filler}.`).join('\n\n'))];
  const write = ({ prompt }: GroqRequest) => {
    const claims = facts.map((fact) => `${fact.replace('built', 'turned out')} ${filler} ${markOf(prompt, fact)}.`);
    return ['## Analysis', ...claims.slice(0, -3), '## Conclusion', ...claims.slice(-3)].join('\n\n');
  };

  it('is checked on a free key with no wait, partly by the model that has room', async () => {
    const { ask, groq, calls } = await setup({ write });
    groq.spend('openai/gpt-oss-20b', 'tpm', 2000);
    const { claims, run } = await ask({ web: false, material });
    expect(claims.map(({ verdict }) => verdict)).toEqual(facts.map(() => 'confirmed'));
    expect(new Set(calls('judge').map(({ model }) => model)).size).toBe(2);
    expect(run.events.filter(({ type }) => type === 'wait')).toEqual([]);
    expect(groq.refusals).toEqual([]);
  });

  it.each(['\n\n', '\n'])('leaves only its last section for the judge, with %j after a heading', async (gap) => {
    const spaced = (request: GroqRequest) => write(request).replace(/^(## .*)\n\n/gm, `$1${gap}`);
    const { ask, calls } = await setup({ write: spaced }, { plan: 'paid' });
    await ask({ web: false, material });
    const sizes = calls('judge').map(({ prompt }) => prompt.match(/^Claim \d+:/gm)?.length);
    expect(sizes.sort()).toEqual([21, 24, 3]);
  });
});
