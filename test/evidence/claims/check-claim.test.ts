import { describe, expect, it } from 'vitest';
import { checkClaim } from '../../../src/evidence/claims/check-claim.ts';
import { REWORDINGS, SALES } from './examples.ts';

const verdict = (claim, ...passages) => checkClaim(claim, passages).verdict;

describe('a claim that a passage states word for word', () => {
  it('is supported, with its sentence and the passage that holds it', () => {
    const passages = ['Oslo is in Norway.', 'Demand was weak. Sales fell by 22% in 2024. Prices held.'];
    expect(checkClaim('Sales fell by 22% in 2024.', passages)).toEqual({
      verdict: 'supported',
      quote: 'Sales fell by 22% in 2024.',
      passage: 1,
      passages: [1],
    });
  });

  it.each([
    ['Markdown', '**Sales** fell by 22% in 2024 [3].', 'Sales [fell](https://example.org/a) by 22% in 2024.[12]'],
    ['typography', "The firm's sales fell in 2023-24.", 'The firm’s sales\u00a0fell in 2023–24.'],
    ['a list item', 'Battery life: 18 hours', 'Specs:\n- Weight: 1.2 kg\n- Battery life: 18 hours'],
    ['a table row', '| France | 720,000 | 546,000 |', SALES],
    ['two sentences', 'Demand was weak. Sales fell.', 'It rained. Demand was weak. Sales fell. Prices held.'],
    ['an unclear stop', 'The input has size n.', 'The input has size n. If it doubles, so does the time.'],
    [
      'a later section',
      'Vaccines prevent measles.',
      '## Myths\n\nThere are many.\n\n## Facts\n\nVaccines prevent measles.',
    ],
    ['an earlier list', 'The plant will close.', 'Critics claim:\n- It is too old.\n\nThe plant will close.'],
    ['the next heading', 'The plant will close.', 'The plant will close.\n\n## Fake news'],
    ['Japanese', '工場は五月に閉鎖される。', '需要は弱い。工場は五月に閉鎖される。'],
  ])('is supported despite %s', (_, claim, passage) => {
    expect(verdict(claim, passage)).toBe('supported');
  });

  it.each([
    'It is not true that the plant will close.',
    'If talks fail, the plant will close.',
    'The plant will close, and 200 jobs will go, the union fears.',
    'The plant will close\nUnless talks succeed.',
    '"The plant will close," Smith said.',
    '"The plant will close." So ran the headline.',
    'The plant will close?',
    '~~The plant will close.~~',
    'If talks fail:\n- Jobs will go.\n- The plant will close.',
    'Critics claim that:\n\n- The plant will close.',
    '## Myths\n\n### Jobs\n\nThe plant will close.',
    'The plant will close. That story has gone round the town for years, and has been false in every one of them.',
  ])('is not supported when cut out of %j', (passage) => {
    expect(verdict('The plant will close.', passage)).toBe('doubtful');
  });

  it.each([
    ['Army troops took the town.', 'Kein Beleg zeigt, dass U.S. Army troops took the town.'],
    ['工厂将于五月关闭。', '如果谈判失败，工厂将于五月关闭。'],
    ['工場は五月に閉鎖される。', '「工場は五月に閉鎖される。」という噂は誤りだ。'],
  ])('is not supported when %j is cut out of %j', (claim, passage) => {
    expect(verdict(claim, passage)).toBe('doubtful');
  });
});

it.each([
  ['Germany beat France in 2014.', 'France beat Germany in 2014.'],
  ['The margin was 5% in 2024.', 'The margin was -5% in 2024.'],
  ['The price is 15 dollars.', 'The price is 1.5 dollars.'],
  ['The laser draws 5 MW.', 'The laser draws 5 mW.'],
  ['| Germany | 193,000 | 356,000 |', SALES],
  ['Yes.', 'Yes.'],
])('shared words alone do not support %j', (claim, passage) => {
  expect(verdict(claim, passage)).not.toBe('supported');
});

describe('a falsified copy', () => {
  const source = 'In March 2024 the firm was sold to Siemens for $1.2 billion.';

  it.each([
    'In March 2024 the firm was sold to Siemens for $1.5 billion.',
    'In March 2024 the firm was sold to Siemens for $1.2 million.',
    'In March 2021 the firm was sold to Siemens for $1.2 billion.',
    'In June 2024 the firm was sold to Siemens for $1.2 billion.',
    'In March 2024 the firm was sold to Hitachi for $1.2 billion.',
    "In March 2024 the firm wasn't sold to Siemens for $1.2 billion.",
  ])('is unsupported, and shows the original: %j', (claim) => {
    expect(checkClaim(claim, [`Times were hard. ${source}`])).toMatchObject({ verdict: 'unsupported', quote: source });
  });

  it.each([
    ['Der Umsatz stieg um 4,5 Prozent.', 'Der Umsatz stieg um 3,5 Prozent.'],
    ['Завод не был закрыт в мае.', 'Завод был закрыт в мае.'],
    ['売上高は13億ドルだった。', '売上高は12億ドルだった。'],
  ])('is unsupported in other languages: %j', (claim, passage) => {
    expect(verdict(claim, passage)).toBe('unsupported');
  });

  it('goes to the judge when another source gives its figure', () => {
    const claim = 'The firm employs 900 people.';
    expect(verdict(claim, 'The firm employs 700 people.', 'Its workforce stands at 900.')).toBe('doubtful');
  });
});

it.each([
  ...REWORDINGS,
  ['The deal was approved by Britain in May.', 'The deal was approved by the UK in May.'],
  ['The talks were held in Kyiv last week.', 'The talks were held in Kiev last week.'],
  ['The drug is not safe for children.', 'It is a myth that the drug is safe for children.'],
  ['Im Mai wurde das Unternehmen verkauft.', 'Im Mai wurde das Geschäft verkauft.'],
])('honest rewording goes to the judge: %j', (claim, passage) => {
  expect(verdict(claim, passage)).toBe('doubtful');
});

describe('the quote', () => {
  it('joins the sentences that a claim draws on, and names their passages', () => {
    const passages = ['Oslo is cold. Northvolt was founded in 2016. It rained.', 'Northvolt went bankrupt in 2025.'];
    const { quote, passages: used } = checkClaim('Founded in 2016, Northvolt was bankrupt by 2025.', passages);
    expect(quote).toBe('Northvolt was founded in 2016. … Northvolt went bankrupt in 2025.');
    expect(used.toSorted()).toEqual([0, 1]);
  });

  it('shows a table row under its header', () => {
    expect(checkClaim('France sold 546,000 units.', [SALES]).quote).toBe(
      '| Country | 2023 | 2024 | … | France | 720,000 | 546,000 |',
    );
  });

  it('shows what "it" refers to', () => {
    const passage = 'The Zugspitze is a mountain. It rises to 2,962 metres.';
    expect(checkClaim('The summit rises to 2,962 metres.', [passage]).quote).toBe(passage);
  });

  it('holds every part of a sum', () => {
    const passage = 'The firm hired 200 people in Berlin. Paris got 300. Rome got 150.';
    expect(checkClaim('The firm hired 650 people.', [passage])).toMatchObject({ verdict: 'doubtful', quote: passage });
  });

  it('is found for a German claim in an English source', () => {
    const passage = 'The year began badly. Revenue rose 3.5% to €1.2 billion. Staff were pleased.';
    expect(checkClaim('Der Umsatz stieg um 3,5 % auf 1,2 Milliarden Euro.', [passage]).quote).toBe(
      'Revenue rose 3.5% to €1.2 billion.',
    );
  });

  it('is absent when nothing is about the claim', () => {
    expect(checkClaim('Penguins cannot fly.', ['Sales fell in 2024.'])).toEqual({ verdict: 'doubtful', passages: [] });
  });
});

it('finds a claim unsupported when there is nothing to read', () => {
  expect(verdict('Sales fell in 2024.')).toBe('unsupported');
  expect(verdict('Sales fell in 2024.', ' \n')).toBe('unsupported');
});

it('does not support a very long claim on the strength of its opening', () => {
  const opening = 'Sales fell in 2024.';
  expect(verdict(`${opening}${' '.repeat(5000)}Then they tripled.`, opening)).toBe('doubtful');
});

it.each(['1,', '\n', '*', '[a](', '| 1 |\n', 'one ', '一', 'A. ', 'Aa bb. '])('finishes on endless %j', (unit) => {
  const text = ''.padEnd(30_000, unit);
  expect(verdict(`${text.slice(0, 2000)} until 1990`, `Once. ${text}`)).toBe('doubtful');
});
