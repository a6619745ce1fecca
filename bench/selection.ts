import { type EvidenceDocument, hasEvidence, selectEvidence } from '../src/evidence/select-evidence.ts';
import { countTokens } from '../src/model/tokens.ts';
import { bm25, percent, readData, targetFor } from './baseline.ts';

interface Case {
  documents: EvidenceDocument[];
  question: string;
  isKept(texts: string[]): boolean;
  /** Every third article or question is kept out of the tuning. */
  heldOut: boolean;
}

interface Article {
  title: string;
  paragraphs: { context: string; qas: { question: string; answers: { text: string }[] }[] }[];
}

const LANGUAGES = ['de', 'ru', 'zh', 'ar'];

/** Each question is asked of its own article and those after it, `pool` in all. `offset` moves the pool off its topic. */
function articleCases(path: string, { pool = 5, questions = [0, 1], offset = 0 } = {}): Case[] {
  const articles: Article[] = readData(path).data;
  const pages = articles.map(({ title, paragraphs }) => ({
    title: title.replaceAll('_', ' '),
    text: paragraphs.map(({ context }) => context).join('\n\n'),
  }));
  return articles.flatMap(({ paragraphs }, index) => {
    const documents = Array.from({ length: pool }, (_, step) => pages[(index + offset + step) % pages.length]);
    return paragraphs.flatMap(({ qas }) =>
      qas.slice(...questions).map(({ question, answers }) => ({
        documents,
        question,
        isKept: (texts: string[]) => answers.some((answer) => texts.some((text) => text.includes(answer.text))),
        heldOut: index % 3 === 2,
      })),
    );
  });
}

type Paragraph = EvidenceDocument & { supports: boolean };

/** Each question is asked of all questions' paragraphs, and needs its supporting ones whole. */
function pooledCases(rows: { question: string; paragraphs: Paragraph[] }[], titled = true): Case[] {
  const unique = new Map(rows.flatMap(({ paragraphs }) => paragraphs).map(({ title, text }) => [text, title]));
  const documents = [...unique].map(([text, title]) => ({ title: titled ? title : '', text }));
  return rows.map(({ question, paragraphs }, index) => ({
    documents,
    question,
    isKept: (texts) =>
      paragraphs.every(({ text, supports }) => !supports || texts.some((kept) => kept.includes(text.trim()))),
    heldOut: index % 3 === 2,
  }));
}

function tasks(): [name: string, tokens: number, cases: Case[]][] {
  const hotpot = readData('multihop/hotpotqa_train.json').map(({ question, context, supporting_facts }) => ({
    question,
    paragraphs: context.map(([title, sentences]) => ({
      title,
      text: sentences.join(''),
      supports: supporting_facts.some(([name]) => name === title),
    })),
  }));
  const musique = readData('multihop/musique_train.json').map(({ question, paragraphs }) => ({
    question,
    paragraphs: paragraphs.map(({ title, paragraph_text, is_supporting }) => ({
      title,
      text: paragraph_text,
      supports: is_supporting,
    })),
  }));
  return [
    ['SQuAD', 500, articleCases('squad/dev-v1.1.json')],
    ...LANGUAGES.map((language): [string, number, Case[]] => [
      `XQuAD ${language}`,
      500,
      articleCases(`xquad/xquad.${language}.json`, { pool: 48, questions: [0, 2] }),
    ]),
    ['HotpotQA', 1000, pooledCases(hotpot)],
    ['MuSiQue', 2000, pooledCases(musique)],
    ['HotpotQA, no titles', 1000, pooledCases(hotpot, false)],
    ['MuSiQue, no titles', 2000, pooledCases(musique, false)],
  ];
}

function baseline(cases: Case[], tokens: number): number[] {
  const searches = new Map<EvidenceDocument[], ReturnType<typeof bm25>>();
  return cases.map(({ documents, question, isKept }) => {
    const search =
      searches.get(documents) ??
      bm25(documents.flatMap(({ title, text }) => text.split('\n\n').map((part) => ({ title, text: part }))));
    searches.set(documents, search);
    return +isKept(search(question, tokens).map(({ text }) => text));
  });
}

/** Fifteen pages, a question and four parts. It runs first, while nothing is compiled or remembered. */
function timeReport(): string {
  const cases = articleCases('squad/dev-v1.1.json', { pool: 15 });
  const { documents } = cases[0];
  const queries = [0, 60, 120, 180, 240].map((at) => cases[at].question);
  countTokens('The vocabulary loads once, for the model too.');
  const time = (pages: EvidenceDocument[]): string => {
    const start = process.cpuUsage();
    selectEvidence(pages, queries, { tokens: 3400 });
    const { user, system } = process.cpuUsage(start);
    return ((user + system) / 1000).toFixed(0);
  };
  const [first, again] = [time(documents), time(documents)];
  const fresh = time(documents.map((page) => ({ ...page, text: `${page.text}.` })));
  const tokens = countTokens(documents.map(({ text }) => text).join('\n'));
  return `Selecting from ${tokens} tokens takes ${first} ms of CPU in a new process, ${again} ms again, and ${fresh} ms on new pages.`;
}

/** How often `hasEvidence` is wrong: on five pages of which one answers, and on the five after them. */
function evidenceErrors(path: string) {
  const share = (offset: number, heldOut: boolean): string =>
    percent(
      articleCases(path, { offset })
        .filter((example) => example.heldOut === heldOut)
        .map(
          ({ documents, question }) =>
            +(hasEvidence(selectEvidence(documents, [question], { tokens: 1000 }), 0) === offset > 0),
        ),
    );
  return {
    'missed, tuning': share(0, false),
    'missed, held out': share(0, true),
    'false alarm, tuning': share(1, false),
    'false alarm, held out': share(1, true),
  };
}

const TARGETS: [RegExp, string][] = [
  [/QuAD/i, '97%'],
  [/^HotpotQA$/, '96%'],
  [/^MuSiQue$/, '72%'],
];

export async function run(): Promise<void> {
  console.log(timeReport());
  const table = tasks().map(([name, tokens, cases]) => {
    const kept = cases.map(
      ({ documents, question, isKept }) =>
        +isKept(selectEvidence(documents, [question], { tokens }).map(({ text }) => text)),
    );
    const part = (heldOut: boolean): string => percent(kept.filter((_, at) => cases[at].heldOut === heldOut));
    return [
      name,
      {
        tokens,
        cases: cases.length,
        BM25: percent(baseline(cases, tokens)),
        all: percent(kept),
        tuning: part(false),
        'held out': part(true),
        target: targetFor(name, TARGETS),
      },
    ];
  });
  console.table(Object.fromEntries(table));
  const sets = ['squad/dev-v1.1.json', ...LANGUAGES.map((language) => `xquad/xquad.${language}.json`)];
  console.table(Object.fromEntries(sets.map((path) => [`hasEvidence, ${path}`, evidenceErrors(path)])));
}
