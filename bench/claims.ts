import { accountForFigures } from '../src/evidence/claims/account-for-figures.ts';
import { type ClaimCheck, checkClaim } from '../src/evidence/claims/check-claim.ts';
import { splitSentences } from '../src/evidence/sentences.ts';
import { readText, targetFor } from './baseline.ts';

interface Case {
  claim: string;
  passages: string[];
  /** Every other article or row is kept out of the tuning. */
  heldOut: boolean;
  /** WiCE's supporting sentences. */
  supporting?: string[];
}
type Check = Pick<ClaimCheck, 'verdict' | 'quote'>;
type Measure = [name: string, cases: Case[], counts: (check: Check, example: Case) => boolean];

const TARGETS: [RegExp, string][] = [
  [/verbatim/, '99%'],
  [/swapped/, '0.5% at most'],
  [/: new /, '95%'],
  [/bad claims supported/, '1% at most'],
  [/good claims unsupported/, '3% at most'],
  [/the quote holds/, '96%'],
];

const rows = (path: string) =>
  readText(path)
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
const words = (text: string): string[] => text.toLowerCase().match(/\p{sc=Han}|[\p{L}\d]+/gu) ?? [];

// Not our own splitter, whose mistakes would then cancel out.
const segmenter = new Intl.Segmenter('en', { granularity: 'sentence' });
const sentences = (text: string): string[] => [...segmenter.segment(text)].map(({ segment }) => segment.trim());

/** The baseline: supported when 70% of the claim's words are there, and the sentence with most of them as the quote. */
function wordOverlap(claim: string, passages: string[]): Check {
  const wanted = words(claim);
  const share = (text: string): number => {
    const present = new Set(words(text));
    return wanted.filter((word) => present.has(word)).length / wanted.length;
  };
  const text = passages.join('\n');
  const [best] = text
    .split(/\n|(?<=[.!?] )/)
    .map((line) => ({ line, share: share(line) }))
    .sort((a, b) => b.share - a.share);
  return { verdict: share(text) >= 0.7 ? 'supported' : 'unsupported', quote: best?.line };
}

let seed = 1;
function random(below: number): number {
  seed = (seed * 48271) % 2147483647;
  return seed % below;
}
const pick = <T>(items: T[]): T | undefined => items[random(items.length || 1)];

const NUMBER = /(?<![\d.,a-z-])\d+(?![.,]?\d)/gi;
const NAME = /(?<=\p{Ll},? )\p{Lu}\p{Ll}{3,}(?![\p{L}-])/gu;
const MONTH = /\b(?:January|February|March|April|June|July|August|September|October|November|December)\b/g;
const NEGATE: Record<string, [RegExp, string]> = {
  en: [/\b(is|are|was|were|can|will) (?!not)/, '$1 not '],
  de: [/\b(ist|sind|war|waren|wurde|wurden) (?!nicht)/, '$1 nicht '],
  ru: [/(?<!не) (был[аио]?|является|может) /, ' не $1 '],
  zh: [/(?<![不但于])(是|会)/, '不$1'],
  ar: [/(?<!لا) (يمكن|يوجد|توجد|يكون|تكون) /, ' لا $1 '],
};

function articles(path: string): string[][] {
  const { data }: { data: { paragraphs: { context: string }[] }[] } = JSON.parse(readText(path));
  return data.map(({ paragraphs }) => paragraphs.map(({ context }) => context));
}

/** Each paragraph's sentences, as they are and with one error, against it and the next two paragraphs. */
function plantErrors(language: string, texts: string[][], englishNames: Set<string>) {
  // German capitalises every noun, so its names are those that the English text has too.
  const names = (text: string): string[] =>
    (text.match(NAME) ?? []).filter((name) => language !== 'de' || englishNames.has(name));
  const allNames = [...new Set(names(texts.flat().join(' ')))];
  const allMonths = [...new Set(texts.flat().join(' ').match(MONTH))];
  const planted: Record<'verbatim' | 'figure' | 'name' | 'moved' | 'negated', Case[]> = {
    verbatim: [],
    figure: [],
    name: [],
    moved: [],
    negated: [],
  };

  for (const [index, paragraphs] of texts.entries()) {
    for (const [at, paragraph] of paragraphs.entries()) {
      const passages = paragraphs.slice(at, at + 3);
      const text = passages.join(' ');
      const add = (kind: keyof typeof planted, claim: string): void => {
        if (kind === 'verbatim' || !text.includes(claim))
          planted[kind].push({ claim, passages, heldOut: index % 2 === 1 });
      };
      for (const sentence of sentences(paragraph).filter(({ length }) => length >= (language === 'zh' ? 15 : 40))) {
        const swap = (kind: keyof typeof planted, pattern: RegExp, old?: string, others: string[] = []): void => {
          const next = pick(others.filter((other) => other !== old && (kind === 'moved' || !text.includes(other))));
          if (old && next)
            add(
              kind,
              sentence.replace(pattern, (found) => (found === old ? next : found)),
            );
        };
        const number = pick(sentence.match(NUMBER) ?? []);
        const name = pick(names(sentence));
        const near = Array.from({ length: 9 }, (_, step) => String(Number(number) + step + 1 + random(20)));
        add('verbatim', sentence);
        swap('figure', NUMBER, number, near);
        swap('figure', MONTH, pick(sentence.match(MONTH) ?? []), allMonths);
        swap(
          'name',
          NAME,
          name,
          Array.from({ length: 3 }, () => pick(allNames) ?? ''),
        );
        swap('moved', NUMBER, number, paragraph.match(NUMBER) ?? []);
        swap('moved', NAME, name, names(paragraph));
        const negation = NEGATE[language];
        if (negation) add('negated', sentence.replace(...negation));
      }
    }
  }
  return planted;
}

/** XQuAD's sentences that hold a figure, against the English original and other paragraphs of its article. */
function translations(language: string): Case[] {
  type Paragraph = { context: string; qas: { id: string }[] };
  const load = (path: string): { paragraphs: Paragraph[] }[] => JSON.parse(readText(path)).data;
  const translated = load(`xquad/xquad.${language}.json`).flatMap(({ paragraphs }) => paragraphs);
  const byQuestion = new Map(translated.flatMap(({ context, qas }) => qas.map(({ id }) => [id, context])));
  return load('squad/dev-v1.1.json').flatMap(({ paragraphs }, index) =>
    paragraphs.flatMap(({ qas }, at) => {
      const translation = qas.map(({ id }) => byQuestion.get(id)).find(Boolean) ?? '';
      const passages = paragraphs
        .slice(at, at + 5)
        .map(({ context }) => context)
        .reverse();
      return splitSentences(translation)
        .filter((claim) => /\d/.test(claim))
        .map((claim) => ({ claim, passages, heldOut: index % 2 === 1 }));
    }),
  );
}

function measures(): Measure[] {
  seed = 1;
  const is = (verdict: Check['verdict']) => (check: Check) => check.verdict === verdict;
  const english = articles('squad/dev-v1.1.json');
  const englishNames = new Set(english.flat().join(' ').match(NAME));
  const planted = Object.keys(NEGATE).flatMap((language): Measure[] => {
    const texts = language === 'en' ? english : articles(`xquad/xquad.${language}.json`);
    const { verbatim, figure, name, moved, negated } = plantErrors(language, texts, englishNames);
    return [
      [`${language}: verbatim, supported`, verbatim, is('supported')],
      [`${language}: swapped or negated, supported`, [...figure, ...name, ...moved, ...negated], is('supported')],
      [`${language}: new number or date, unsupported`, figure, is('unsupported')],
      [`${language}: new name, unsupported`, name, is('unsupported')],
      [`${language}: negated, unsupported`, negated, is('unsupported')],
    ];
  });

  const attribution = rows('attributionbench/dev_all_subset_balanced.jsonl').map((row, index) => ({
    claim: row.claim,
    passages: row.references,
    heldOut: index % 2 === 1,
    isTrue: row.attribution_label === 'attributable',
  }));
  const good = attribution.filter(({ isTrue }) => isTrue);
  const wice = rows('wice/dev.jsonl')
    .map((row, index) => ({
      claim: row.claim,
      passages: [row.evidence.join('\n')],
      heldOut: index % 2 === 1,
      supporting: row.supporting_sentences.flat().map((at: number) => row.evidence[at].trim()),
      label: row.label,
    }))
    .filter(({ label, supporting }) => label !== 'not_supported' && supporting.length > 0);
  const holdsSupport = ({ quote }: Check, { supporting }: Case): boolean =>
    !!supporting?.some((sentence) => quote?.includes(sentence));

  const translated = ['de', 'ru', 'zh', 'ar'].flatMap(translations);
  const isFromOriginal = ({ quote }: Check, { passages }: Case): boolean =>
    !!quote?.split(' … ').some((piece) => passages.at(-1)?.includes(piece));
  const lacksFigure = ({ quote }: Check, { claim }: Case): boolean =>
    accountForFigures(claim, quote ?? '') === 'missing';

  return [
    ...planted.filter(([, cases]) => cases.length >= 20),
    ['Translated: unsupported', translated, is('unsupported')],
    ['Translated: quote from the original', translated, isFromOriginal],
    [
      'Translated: quote from elsewhere',
      translated,
      (check, example) => !!check.quote && !isFromOriginal(check, example),
    ],
    ['Translated: a figure not in the quote', translated, lacksFigure],
    ['AttributionBench: bad claims supported', attribution.filter(({ isTrue }) => !isTrue), is('supported')],
    ['AttributionBench: good claims unsupported', good, is('unsupported')],
    ['AttributionBench: good claims with no quote', good, ({ quote }) => !quote],
    ['AttributionBench: good claims, a figure not in the quote', good, lacksFigure],
    ['WiCE: the quote holds a supporting sentence', wice, holdsSupport],
    ['WiCE: the same, fully supported claims', wice.filter(({ label }) => label === 'supported'), holdsSupport],
  ];
}

const percent = (hits: boolean[]): string => `${((100 * hits.filter(Boolean).length) / hits.length).toFixed(1)}%`;

/** How often a made-up figure, in the place of a real one, passes as calculated from its sentence and the next two. */
function chanceMatches(): string {
  const hits = articles('squad/dev-v1.1.json')
    .flat()
    .flatMap((paragraph) =>
      sentences(paragraph).flatMap((sentence, at, all) => {
        const quote = all.slice(at, at + 3).join(' ');
        const old = pick((sentence.match(NUMBER) ?? []).filter(({ length }) => length < 4));
        const next = String(1 + random(2 * Number(old ?? 0) + 10));
        if (!old || quote.match(NUMBER)?.includes(next)) return [];
        return [
          accountForFigures(
            sentence.replace(NUMBER, (found) => (found === old ? next : found)),
            quote,
          ),
        ];
      }),
    );
  const share = (account: string): string => percent(hits.map((hit) => hit === account));
  return `Of ${hits.length} made-up figures, ${share('calculated')} pass as calculated and ${share('quoted')} as quoted.`;
}

function timings(): string {
  const paragraphs = articles('squad/dev-v1.1.json').flat();
  const cpuTime = (work: () => unknown): string => {
    const start = process.cpuUsage();
    work();
    const { user, system } = process.cpuUsage(start);
    return `${((user + system) / 1000).toFixed(0)} ms`;
  };
  const passages = paragraphs.slice(300, 315);
  const claims = passages
    .flatMap(sentences)
    .filter((_, at) => at % 2 === 0)
    .slice(0, 25);
  const report = cpuTime(() => claims.map((claim) => checkClaim(`Reportedly, ${claim}`, passages)));
  const book = ''.padEnd(1_000_000, paragraphs.join('\n\n'));
  const large = cpuTime(() => checkClaim('Warsaw had about 1.7 million inhabitants in 2010.', [book]));
  return `CPU time: ${report} for the first ${claims.length} claims against 15 passages, ${large} for one against 1 MB.`;
}

export async function run(): Promise<void> {
  // First, so that the times include compiling the code and its patterns.
  console.log(timings());
  const table = measures().map(([name, cases, counts]) => {
    const score = (check: typeof wordOverlap, part: Case[]): string =>
      percent(part.map((example) => counts(check(example.claim, example.passages), example)));
    return [
      name,
      {
        cases: cases.length,
        'word overlap': score(wordOverlap, cases),
        tuning: score(
          checkClaim,
          cases.filter(({ heldOut }) => !heldOut),
        ),
        'held out': score(
          checkClaim,
          cases.filter(({ heldOut }) => heldOut),
        ),
        target: targetFor(name, TARGETS),
      },
    ];
  });
  console.table(Object.fromEntries(table));
  console.log(chanceMatches());
}
