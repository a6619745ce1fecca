import type { Brief, Material } from './brief.ts';
import { type Passage, type Selection, selectPassages, sourceKey, within } from './passages.ts';
import type { Part } from './plan.ts';

/** One line of inquiry, as plain data. A deep run has one for each sub-question, and any other run has one in all. */
export interface Researcher extends Selection {
  question: string;
  /** All that it has looked for. `answered` has the question first, then each of these. */
  parts: Part[];
  /** What it will look for in the next round. */
  next: Part[];
  /** What it has learned, each with the passage that says so. Notes guide the search and never reach the writer. */
  notes: { fact: string; passage: Passage }[];
  /** What the last round added from public pages: all that may shape its next queries. */
  fresh: Passage[];
}

export function newResearcher(question: string, next: Part[]): Researcher {
  return { question, parts: [], next, notes: [], fresh: [], passages: [], answered: [], answeredInFull: [] };
}

export function queriesOf({ question, parts, next }: Researcher): string[] {
  return [question, ...[...parts, ...next].map(({ query, answerWords }) => [query, ...answerWords].join(' '))];
}

/** Chooses the researcher's evidence anew, now that it has looked for its `next` parts. */
export function reselect(
  researcher: Researcher,
  material: Material[],
  tokens: number,
  isPublic: (passage: Passage) => boolean,
): Researcher {
  const parts = [...researcher.parts, ...researcher.next];
  const noted = within(
    [...new Map(researcher.notes.map(({ passage }) => [passage.text, passage])).values()],
    tokens / 2,
  );
  const all = [...material, ...carriedOver(researcher.passages, material)];
  const { passages: chosen, ...answers } = selectPassages(all, queriesOf(researcher), tokens);
  // A second hop's page may share no word with the queries, and only a plan can tell that there is none.
  const isOneHop = parts.length > 0 && !parts.some(({ needsEarlier }) => needsEarlier);
  const passages = isOneHop && hasEnough({ parts, ...answers }) ? withoutStrays(chosen, isPublic) : chosen;
  const added = passages.filter((passage) => !researcher.passages.some((old) => holds(old, passage)));
  return {
    ...researcher,
    parts,
    next: [],
    // A first hop's passage would otherwise lose its place to the second hop's.
    passages: [...noted.filter((kept) => !passages.some((passage) => holds(passage, kept))), ...passages],
    ...answers,
    fresh: added.filter((passage) => !passage.offTopic && isPublic(passage)),
  };
}

/** The parts' queries are in the language of the sources, where the question's own words may match no page. */
export function hasEnough({ parts, answeredInFull }: Pick<Researcher, 'parts' | 'answeredInFull'>): boolean {
  return answeredInFull.slice(parts.length > 0 ? 1 : 0).every(Boolean);
}

/** Whether its next searches build on what it has read, as opposed to trying again where it found little. */
export function followsLeads({ parts }: Researcher, { depth, rounds }: Brief): boolean {
  return depth === 'deep' || rounds !== undefined || parts.some(({ needsEarlier }) => needsEarlier);
}

/** Leaves out the search results that bear on no query anywhere, which only room to spare has let in. */
function withoutStrays(passages: Passage[], isPublic: (passage: Passage) => boolean): Passage[] {
  const onTopic = new Set(passages.filter(({ offTopic }) => !offTopic).map(({ source }) => sourceKey(source)));
  return passages.filter((passage) => onTopic.has(sourceKey(passage.source)) || !isPublic(passage));
}

function holds(passage: Passage, other: Passage): boolean {
  return sourceKey(passage.source) === sourceKey(other.source) && passage.text.includes(other.text);
}

/** After a restart the pages of earlier rounds are gone, and the passages saved from them stand in. */
function carriedOver(passages: Passage[], material: Material[]): Material[] {
  const atHand = new Set(material.map(({ source }) => sourceKey(source)));
  const carried = new Map<string, Material>();
  for (const { source, heading, text } of passages.filter(({ source }) => !atHand.has(sourceKey(source)))) {
    const blocks = [carried.get(sourceKey(source))?.text, heading && `## ${heading}`, text];
    carried.set(sourceKey(source), { source, text: blocks.filter(Boolean).join('\n\n') });
  }
  return [...carried.values()];
}

/** Everyone's passages, each once: all the best ones, then all the second best. */
export function pooled(researchers: Researcher[]): Passage[] {
  const ranked = researchers.flatMap(({ passages }) => passages.map((passage, rank) => ({ passage, rank })));
  const seen = new Set<string>();
  return ranked
    .sort((a, b) => a.rank - b.rank)
    .map(({ passage }) => passage)
    .filter(({ text }) => !seen.has(text) && seen.add(text));
}
