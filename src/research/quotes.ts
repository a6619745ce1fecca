import type { Block } from '../reports/report.ts';
import { type Cited, cite } from './cite.ts';
import type { Passage } from './passages.ts';

const MOST_QUOTES = 8;

/** The best passages word for word: what can be said with no model. */
export function quotesOnly(passages: Passage[]): Cited {
  const blocks = passages.slice(0, MOST_QUOTES).map(({ text }, index): Block => {
    const sentence = { spans: [{ text }], citations: [{ source: index + 1, quote: text }] };
    return { type: 'quote', blocks: [{ type: 'paragraph', sentences: [sentence] }] };
  });
  return cite([{ depth: 2, blocks }], passages, ({ citations }) => ({ citations, verdict: 'confirmed' }));
}
