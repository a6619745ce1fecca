import type { Source } from '../reports/report.ts';
import type { ResearchOptions } from './options.ts';

/** Something that was read, and may be quoted. */
export interface Material {
  source: Source;
  text: string;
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
}
