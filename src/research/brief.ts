import { claimsOf } from '../reports/claims.ts';
import type { Findings, Source } from '../reports/report.ts';
import type { ResearchOptions } from './options.ts';

/** Something that was read, and may be quoted. */
export interface Material {
  source: Source;
  text: string;
}

/** A remembered fact. */
export interface Background extends Material {
  /** Whether it may shape search queries, which leave the team. Never for a personal or private-channel fact. */
  searchable?: boolean;
}

/** A finished report to go on from. */
export interface Earlier {
  /** Its sources, which are read again: the report's own words are no evidence. */
  addresses: string[];
  /** What it said, so that the new one does not. The planner reads this, so it holds nothing private. */
  outline: string[];
}

/** All that research is told. */
export interface Brief extends ResearchOptions {
  question: string;
  /** Today, as `YYYY-MM-DD`. */
  date: string;
  /** Whether the private hosts of `FOOTNOTE_ALLOW_HOSTS` may be read. */
  intranet: boolean;
  /** What was said before, oldest first. It tells what "this" and "it" mean, and is no evidence. */
  conversation: { author: string; text: string }[];
  /** Evidence that needs no search: files, and other people's messages. */
  material: Material[];
  /** The most relevant first. */
  background?: Background[];
  earlier?: Earlier;
  /** A BCP 47 tag: the language to write in, whatever the question's. */
  language?: string;
  /** All that the asker has said since the run began, oldest first. */
  steering?(): string[];
}

/** The outline keeps to what web pages showed, and so leaves out whatever came from a file or from memory. */
export function earlierOf({ sections, sources }: Pick<Findings, 'sections' | 'sources'>): Earlier {
  const fromPages = claimsOf(sections).filter(
    ({ citations }) => citations.length > 0 && citations.every(({ source }) => sources[source - 1]?.kind === 'page'),
  );
  return { addresses: sources.flatMap(({ url }) => url ?? []), outline: fromPages.map(({ text }) => text) };
}
