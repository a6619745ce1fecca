import { noUsage } from '../../../src/core/usage.ts';
import type { Block, Report, Row, Sentence, Verdict } from '../../../src/reports/report.ts';

export function said(text: string, source?: number, quote?: string, verdict: Verdict = 'confirmed'): Sentence {
  return { spans: [{ text }], citations: source ? [{ source, quote }] : [], verdict: source ? verdict : undefined };
}

export const paragraph = (...sentences: Sentence[]): Block => ({ type: 'paragraph', sentences });

/** Every row is confirmed by the first source, unless `changes` says otherwise. */
export function table([header = [], ...rows]: string[][], changes: Record<number, Partial<Row>> = {}): Block {
  return {
    type: 'table',
    header,
    rows: rows.map((cells, at) => ({
      cells: cells.map((text) => [{ text }]),
      citations: [{ source: 1, quote: `| ${header.join(' | ')} |\n| --- |\n| ${cells.join(' | ')} |` }],
      verdict: 'confirmed',
      ...changes[at],
    })),
  };
}

export function reportOf(blocks: Block[], changes: Partial<Report> = {}): Report {
  return {
    kind: 'report',
    question: 'How did heat pump sales in Europe change in 2024, and why?',
    title: 'Heat pump sales in Europe',
    language: 'en',
    sections: [{ heading: 'Findings', depth: 2, blocks }],
    sources: [
      {
        kind: 'page',
        title: 'European market report 2025',
        url: 'https://pumps.example/market',
        published: '2025-02-18',
      },
      {
        kind: 'page',
        title: 'Absatzzahlen für Wärmepumpen',
        url: 'https://www.verband.example/absatz',
        excerptOnly: true,
      },
      { kind: 'file', title: 'installer-survey.xlsx' },
    ],
    leftOut: [],
    notes: [],
    date: '2027-01-04',
    usage: noUsage,
    ...changes,
  };
}

export const FIRST_QUOTE = 'Across 14 European countries, sales dropped by 22% to 2.2 million units in 2024.';

const summary = paragraph(
  said('Heat pump sales in Europe fell 22% in 2024, to 2.2 million units. ', 1, FIRST_QUOTE),
  said(
    'The fall was steepest in Germany, where buyers waited for a new subsidy law. ',
    2,
    'Der Absatz ging 2024 um 46 Prozent zurück, weil viele Haushalte auf die neue Förderung warteten.',
  ),
  said('That is about 620,000 fewer units than a year before. ', 1, FIRST_QUOTE, 'calculated'),
  said(
    'Installers expect orders to recover by spring.',
    3,
    '61% of installers expect more orders by spring.',
    'unchecked',
  ),
);

const markets = table([
  ['Country', 'Units sold', 'Change', 'Main cause'],
  ['France', '546,000', '−24%', 'Fewer new homes were built, and grants changed twice'],
  ['Italy', '348,000', '−5%', 'A tax credit ended'],
  ['Germany', '193,000', '−46%', 'Buyers waited for the new law'],
  ['United Kingdom', '98,000', '+56%', 'Grants rose by half'],
]);

const causes: Block = {
  type: 'list',
  items: [
    [
      paragraph({
        ...said('', 1, 'Gas prices fell back to their 2021 level.'),
        spans: [{ text: 'Cheaper gas', bold: true }, { text: ' made the running costs harder to justify.' }],
      }),
    ],
    [
      paragraph(said('Support changed in two ways:')),
      {
        type: 'list',
        start: 1,
        items: [[paragraph(said('Grants were cut.'))], [paragraph(said('Rules were delayed.'))]],
      },
    ],
  ],
};

const method: Block[] = [
  paragraph({
    citations: [],
    spans: [
      { text: 'Totals come from ' },
      { text: 'sum(units)', code: true },
      { text: ', as the ' },
      { text: 'published method', italic: true, url: 'https://pumps.example/method' },
      { text: ' advises.' },
    ],
  }),
  { type: 'quote', blocks: [paragraph(said('Air-to-air units count only where they are used mainly for heating.'))] },
  { type: 'code', language: 'python', text: 'for row in rows:\n    total += row["units"]' },
];

/** Invented figures, with one of everything that a report can hold. */
export const usualReport = reportOf([], {
  sections: [
    { depth: 2, blocks: [summary] },
    { heading: 'The largest markets', depth: 2, blocks: [markets] },
    { heading: 'Why sales fell', depth: 2, blocks: [causes] },
    { heading: 'How units are counted', depth: 3, blocks: method },
  ],
  notes: ['One file could not be read: prices.pdf is protected by a password.'],
  leftOut: ['Sales will double by 2027.'],
});

/** About thirty pages. */
export const longReport = reportOf([], {
  sources: Array.from({ length: 40 }, (_, at) => ({
    kind: 'page',
    title: `Regional survey ${at + 1}`,
    url: `https://surveys.example/${at + 1}`,
  })),
  sections: Array.from({ length: 24 }, (_, part) => ({
    heading: part % 3 === 0 ? `Region ${part / 3 + 1}` : `Survey round ${part}`,
    depth: part % 3 === 0 ? 2 : 3,
    blocks: [
      ...Array.from({ length: 4 }, (_, at) =>
        paragraph(
          ...[0, 1, 2].flatMap((step) => [
            said(
              `Installers in district ${part}.${at} reported ${120 + step * 7} orders a month, mostly for older houses with radiators. `,
              ((part * 4 + at + step) % 40) + 1,
              `District ${part}.${at}: ${120 + step * 7} orders a month, of which most were for houses built before 1990.`,
            ),
            said('Waiting times shortened as the backlog of the year before was worked off. '),
          ]),
        ),
      ),
      ...(part % 6 === 1
        ? [
            table([
              ['Year', 'Orders'],
              ...Array.from({ length: 14 }, (_, at) => [String(2011 + at), String(300 + at * at * 3 + part)]),
            ]),
          ]
        : []),
    ],
  })),
  leftOut: ['Every district will run out of installers.'],
});

const inLanguage = (language: string, title: string, sentence: string, rows: string[][]): Report =>
  reportOf([], {
    language,
    title,
    question: title,
    sections: [
      {
        heading: rows[0]?.[1],
        depth: 2,
        blocks: [
          paragraph(said(`${sentence} `, 1, FIRST_QUOTE), said(sentence, 2, sentence, 'calculated')),
          { type: 'list', start: 1, items: [[paragraph(said(sentence))]] },
          table(rows),
        ],
      },
    ],
    leftOut: [sentence],
  });

export const inOtherScripts = {
  ru: inLanguage('ru', 'Продажи тепловых насосов', 'Продажи упали на 22% в 2024 году.', [
    ['Страна', 'Продажи'],
    ['Франция', '546 000'],
    ['Италия', '348 000'],
    ['Германия', '193 000'],
  ]),
  el: inLanguage('el', 'Πωλήσεις αντλιών θερμότητας', 'Οι πωλήσεις μειώθηκαν κατά 22% το 2024.', [
    ['Χώρα', 'Πωλήσεις'],
    ['Γαλλία', '546.000'],
    ['Ιταλία', '348.000'],
    ['Γερμανία', '193.000'],
  ]),
  ar: inLanguage(
    'ar',
    'مبيعات المضخات الحرارية',
    'انخفضت المبيعات بنسبة 22% في عام 2024 وفقًا لتقرير EHPA Market (الأوروبي).',
    [
      ['الدولة', 'المبيعات'],
      ['فرنسا', '546,000'],
      ['إيطاليا', '348,000'],
      ['ألمانيا', '193,000'],
    ],
  ),
  zh: inLanguage('zh', '欧洲热泵销量', '2024年，欧洲热泵销量下降了22%，其中德国降幅最大。', [
    ['国家', '销量'],
    ['法国', '54.6万台'],
    ['意大利', '34.8万台'],
    ['德国', '19.3万台'],
  ]),
};
