import { hasEvidence, selectEvidence } from '../evidence/select-evidence.ts';
import { countTokens } from '../model/tokens.ts';
import { type Source, sourceLabel } from '../reports/report.ts';
import type { Material } from './brief.ts';

/** Text that the model may cite. Its number is its place in the list, counting from 1. */
export interface Passage {
  source: Source;
  heading?: string;
  text: string;
  /** It bears on no query, and was chosen only because there was room. */
  offTopic?: boolean;
}

export interface Selection {
  /** Best first. */
  passages: Passage[];
  /** For each query, whether any passage bears on it. */
  answered: boolean[];
  /** The same without search excerpts, which always echo their query. */
  answeredInFull: boolean[];
}

/** A page's own footnote marks, which the model would take for passage numbers. `a[0]` in code is not one. */
const OWN_MARKS = /(?<![\w\])])(?:\[\d{1,3}\])+/g;

const LEAST_RELEVANCE = 0.25;

export function selectPassages(
  material: (Material & { weight?: number })[],
  queries: string[],
  tokens: number,
): Selection {
  const overhead = {
    passage: (heading?: string): number => 4 + (heading ? countTokens(heading) + 2 : 0),
    document: (index: number): number => countTokens(sourceLine(material[index]?.source)) + 1,
  };
  const documents = material.map(({ source, text, weight }) => ({ title: source.title, text, weight }));
  const chosen = selectEvidence(documents, queries, { tokens, overhead });
  const inFull = chosen.filter(({ document }) => !material[document]?.source.excerptOnly);
  return {
    passages: chosen.flatMap(({ document, heading, text, relevance }) => {
      const source = material[document]?.source;
      const offTopic = relevance.every((share) => share < LEAST_RELEVANCE);
      return source ? [{ source, heading, text: text.replace(OWN_MARKS, '').trim(), offTopic }] : [];
    }),
    answered: queries.map((_, query) => hasEvidence(chosen, query)),
    answeredInFull: queries.map((_, query) => hasEvidence(inFull, query)),
  };
}

/** Passages as the model reads them: under their source, each starting a line with its number. */
export function showPassages(passages: Passage[], firstNumber = 1): string {
  const bySource = new Map<string, string[]>();
  for (const [index, { source, heading, text }] of passages.entries()) {
    const lines = bySource.get(sourceKey(source)) ?? [sourceLine(source)];
    const headingLine = heading && heading !== source.title ? `## ${heading}` : undefined;
    if (headingLine && lines.findLast((line) => line.startsWith('## ')) !== headingLine) lines.push(headingLine);
    bySource.set(sourceKey(source), [...lines, `[${firstNumber + index}] ${text}`]);
  }
  return [...bySource.values()].map((lines) => lines.join('\n')).join('\n\n');
}

/** The first passages, as many as `tokens` hold. */
export function within(passages: Passage[], tokens: number): Passage[] {
  let count = passages.length;
  for (;;) {
    const used = countTokens(showPassages(passages.slice(0, count)));
    if (used <= tokens || count === 0) return passages.slice(0, count);
    count = Math.max(0, Math.min(count - 1, Math.ceil((count * tokens) / used)));
  }
}

export function sourceKey({ kind, url, title }: Source): string {
  return url ?? `${kind}:${title}`;
}

/** What a source is, without its address: a model that has seen none has none to write. */
export function describeSource(source: Source): string {
  const facts = [source.url ? sourceLabel(source) : source.kind, source.published].filter(Boolean);
  return `${source.title.replace(/\s+/g, ' ').slice(0, 120)} (${facts.join(', ')})`;
}

function sourceLine(source: Source | undefined): string {
  return source ? `# ${describeSource(source)}` : '';
}
