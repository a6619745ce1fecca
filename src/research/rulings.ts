import { clip } from '../core/words.ts';
import type { Block, Span } from '../reports/report.ts';
import { type Cited, cite } from './cite.ts';
import type { Passage } from './passages.ts';
import { type Phrases, phrasesIn } from './phrases.ts';
import { quoteBlock } from './quotes.ts';
import type { Testimony } from './weigh.ts';

/** Each claim of a fact check under its verdict, which follows from the quotes that are shown with it. */
export function showRulings(rulings: { claim: string; found: Testimony[] }[], language: string): Cited {
  const phrases = phrasesIn(language);
  const passages: Passage[] = [];
  const blocks = rulings.flatMap(({ claim, found }) => {
    const pro = found.filter(({ stance }) => stance === 'for');
    const contra = found.filter(({ stance }) => stance === 'against');
    const side = (testimonies: Testimony[], label: string): Block[] => [
      ...(pro[0] && contra[0] ? [line({ text: `${label}:`, italic: true })] : []),
      ...testimonies.map(({ passage, quote }) => quoteBlock(quote, passages.push(passage))),
    ];
    return [
      line({ text: verdictOf(pro, contra, phrases), bold: true }, { text: ` · ${clip(claim, 400)}` }),
      ...side(pro, phrases.inFavour),
      ...side(contra, phrases.against),
    ];
  });
  return cite([{ depth: 2, blocks }], passages, ({ citations }) => ({
    citations,
    verdict: citations[0] && 'confirmed',
  }));
}

function verdictOf(pro: Testimony[], contra: Testimony[], phrases: Phrases): string {
  if (pro[0]) return contra[0] ? `± ${phrases.disputed}` : `✓ ${phrases.supported}`;
  return contra[0] ? `✗ ${phrases.contradicted}` : `? ${phrases.unproven}`;
}

function line(...spans: Span[]): Block {
  return { type: 'paragraph', sentences: [{ spans, citations: [] }] };
}
