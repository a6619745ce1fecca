import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { narrow } from '../../src/evidence/narrow.ts';
import { hasEvidence, selectEvidence } from '../../src/evidence/select-evidence.ts';
import { countTokens } from '../../src/model/tokens.ts';
import { anyText } from './any-text.ts';

const WORDS =
  'garden river window music letter winter market bridge yellow travel kitchen forest paper cloud stone'.split(' ');

/** Paragraphs that differ from one another and answer nothing. */
function filler(paragraphs, seed = 1) {
  const sentences = fc.sample(fc.shuffledSubarray(WORDS, { minLength: 8 }), { seed, numRuns: paragraphs * 3 });
  return sentences.map((words, at) => `The ${words.join(' ')}.${at % 3 === 2 ? '\n\n' : ' '}`).join('');
}

const page = (text, title = '') => ({ title, text });
const texts = (documents, queries, tokens) => selectEvidence(documents, queries, { tokens }).map(({ text }) => text);

const SALES =
  'Heat pump sales in Europe fell by 22% in 2024, as subsidies were cut and the price of gas came down again.';

describe('finding the answer', () => {
  it.each([0, 100, 200])('finds it after %i of 200 paragraphs', (before) => {
    const long = page(`${filler(before)}${SALES} ${filler(200 - before, 2)}`);
    const passages = selectEvidence([long], ['How far did heat pump sales fall?'], { tokens: 120 });
    expect(passages[0].text).toContain(SALES);
    expect(hasEvidence(passages, 0)).toBe(true);
  });

  it.each([
    ['热泵的销量下降了多少？', '去年欧洲热泵销量下降了两成。', '这座城市的人口在十年里增长了一倍。'],
    ['ヒートポンプの販売台数は？', '昨年、ヒートポンプの販売は減少した。', 'この町の人口は十年で倍になった。'],
    ['ยอดขายปั๊มความร้อน', 'ปีที่แล้วยอดขายปั๊มความร้อนลดลง', 'ประชากรของเมืองเพิ่มขึ้นสองเท่า'],
    ['히트펌프 판매량은?', '작년에 히트펌프의 판매량이 줄었다.', '도시의 인구가 두 배로 늘었다.'],
    ['Сколько стоят тепловые насосы?', 'Цена теплового насоса выросла.', 'Сколько людей живёт в городе, неизвестно.'],
    ['ما سعر المضخة؟', 'ارتفع السعر لكل مضخة.', 'ما زال عدد السكان يزداد.'],
    ['Was kostet eine Wärmepumpe?', 'Luftwärmepumpen kosten viel.', 'Was eine Stadt braucht, ist Wasser.'],
    ['What is क़ीमत of पंप?', 'पंप की क़ीमत बढ़ी।', 'शहर की आबादी बढ़ी।'],
  ])('answers %s', (question, answer, other) => {
    const passages = selectEvidence([page(other), page(answer)], [question], { tokens: 100 });
    expect(passages[0].text).toBe(answer);
    expect(hasEvidence(passages, 0)).toBe(true);
    expect(hasEvidence(passages.slice(1), 0)).toBe(false);
  });

  it('reads a passage under its heading', () => {
    const text = '## Basic plan\n\nIt costs $5 a month.\n\n## Team plan\n\nIt costs $20 a month.';
    const [best] = selectEvidence([page(text)], ['What does the team plan cost?'], { tokens: 100 });
    expect(best).toMatchObject({ heading: 'Team plan', text: 'It costs $20 a month.' });
  });

  it('quotes a row of a long table with its header', () => {
    const rows = Array.from(
      { length: 300 },
      (_, row) => `| ${row === 217 ? 'Norway' : `Region ${row}`} | ${row * 3} |`,
    );
    const [best] = texts([page(`| Country | Units |\n| --- | --- |\n${rows.join('\n')}`)], ['units in Norway'], 60);
    expect(best).toMatch(/^\| Country \| Units \|\n\| --- \| --- \|\n/);
    expect(best).toContain('| Norway | 651 |');
  });

  it('follows a name to a page that shares no word with the question', () => {
    const documents = [
      ...Array.from({ length: 30 }, (_, at) => page(`A founder grew up. ${filler(1, at)}`, `Note ${at}`)),
      page('Born in Tromsø, she spent her childhood there.', 'Ingrid Solheim'),
      page('Varmetek is a maker of pumps whose founder is Ingrid Solheim.', 'Varmetek'),
    ];
    expect(texts(documents, ['Where did the founder of Varmetek grow up?'], 200).join()).toContain('Tromsø');
  });

  it('sees a document that has changed since the last call', () => {
    const document = page('Pumps are loud.', 'Old');
    texts([document], ['pumps'], 50);
    document.text = 'Pumps are quiet.';
    expect(texts([document], ['pumps'], 50)).toEqual(['Pumps are quiet.']);
  });
});

describe('sharing the budget', () => {
  const many = (words, seed) => filler(30, seed).replaceAll('\n\n', ` ${words}.\n\n`);

  it('hears a query with one answer beside a query with many', () => {
    const documents = [page(many('Heat pump sales', 1)), page(`${filler(20)}Installers are scarce in Poland.`)];
    const passages = selectEvidence(documents, ['heat pump sales', 'installers in Poland'], { tokens: 150 });
    expect([hasEvidence(passages, 0), hasEvidence(passages, 1)]).toEqual([true, true]);
  });

  it('hears several documents', () => {
    const documents = [1, 2, 3].map((seed) => page(many('Heat pump sales', seed)));
    const passages = selectEvidence(documents, ['heat pump sales'], { tokens: 400 });
    expect(new Set(passages.map(({ document }) => document)).size).toBe(3);
  });

  it('answers a German question from English pages through its English queries', () => {
    const documents = [page(`Die casting is an old craft. ${filler(20)}`), page(`${filler(20)}${SALES}`)];
    const queries = [
      'Wie entwickelt sich der Absatz von Wärmepumpen?',
      'heat pump sales Europe decline units market share',
    ];
    const passages = selectEvidence(documents, queries, { tokens: 100 });
    expect(passages[0].text).toContain(SALES);
    expect(hasEvidence(passages, 1)).toBe(true);
  });

  it('quotes a syndicated paragraph once, from the weightier source', () => {
    const documents = [page(`Reuters: ${SALES}`), { ...page(SALES), weight: 1.2 }, page(SALES)];
    expect(selectEvidence(documents, ['heat pump sales'], { tokens: 500 })).toMatchObject([{ document: 1 }]);
  });

  it.each([
    ['22%', '21%'],
    ['were cut', 'were not cut'],
    ['Europe', 'Japan'],
  ])('keeps both sides when "%s" is "%s" in a near copy', (word, other) => {
    expect(texts([page(SALES), page(SALES.replace(word, other))], ['heat pump sales'], 500)).toHaveLength(2);
  });

  it('offers the opening of a document when nothing matches, and says that it is no evidence', () => {
    const passages = selectEvidence([page(`${SALES}\n\n${filler(50)}`)], ['summarise this'], { tokens: 200 });
    expect(passages[0].text).toBe(SALES);
    expect(hasEvidence(passages, 0)).toBe(false);
  });

  it('takes one shared word for no evidence', () => {
    const documents = [page(`${filler(20)}The heat of summer was hard to bear.`)];
    expect(hasEvidence(selectEvidence(documents, ['heat pump sales in Europe'], { tokens: 500 }), 0)).toBe(false);
  });

  it('never exceeds the budget, overhead included, and quotes verbatim', () => {
    const documents = fc.array(fc.record({ title: fc.string(), text: anyText }), { maxLength: 3 });
    const queries = fc.array(fc.oneof(fc.constantFrom('heat pumps', '热泵', 'Berlin sales', 'ความร้อน'), fc.string()), {
      maxLength: 3,
    });
    fc.assert(
      fc.property(documents, queries, fc.nat(600), fc.nat(9), (documents, queries, tokens, extra) => {
        const passages = selectEvidence(documents, queries, {
          tokens,
          overhead: { passage: () => extra, document: () => 2 * extra },
        });
        const quoted = new Set(passages.map(({ document }) => document));
        const spent = passages.reduce((sum, { text }) => sum + countTokens(text) + extra, quoted.size * 2 * extra);
        expect(spent).toBeLessThanOrEqual(tokens);
        for (const { document, text, relevance } of passages) {
          expect(text.trim()).not.toBe('');
          expect(text.split('\n').every((line) => documents[document].text.includes(line))).toBe(true);
          expect(relevance.filter((share) => share >= 0 && share <= 1)).toHaveLength(queries.length);
        }
      }),
      { seed: 4, numRuns: 80 },
    );
  });
});

it('narrows a huge document to what bears on the query, under its heading, and leaves short ones whole', async () => {
  const padding = filler(20).repeat(150);
  const documents = [page(`${padding}## Europe\n\n${SALES}\n\n## Other\n\n${padding}`), page('A short note.')];
  const narrowed = await narrow(documents, ['heat pump sales']);
  expect(narrowed[0].text.length).toBeLessThan(150_000);
  expect(narrowed[1]).toBe(documents[1]);
  expect(selectEvidence(narrowed, ['heat pump sales'], { tokens: 100 })[0]).toMatchObject({
    heading: 'Europe',
    text: SALES,
  });
});
