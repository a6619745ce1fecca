import type { Usage } from '../core/usage.ts';
import type { Chart } from './charts/chart.ts';
import type { Picture } from './picture.ts';

export interface Source {
  kind: 'page' | 'file' | 'fact' | 'message' | 'tool';
  title: string;
  url?: string;
  /** `YYYY-MM-DD`. */
  published?: string;
  /** The page could not be read, so the search result's excerpt stood in. */
  excerptOnly?: boolean;
}

export interface Citation {
  /** Counts from 1: into the report's sources, or into the passages while the text is still a draft. */
  source: number;
  quote?: string;
}

export type Verdict = 'confirmed' | 'calculated' | 'unconfirmed' | 'unchecked';

/** What a sentence or a table row rests on. One that claims nothing has no verdict. */
export interface Support {
  citations: Citation[];
  verdict?: Verdict;
}

/** Plain text, never markup: each format escapes it in its own way. */
export interface Span {
  text: string;
  bold?: boolean;
  italic?: boolean;
  code?: boolean;
  url?: string;
}

export interface Sentence extends Support {
  spans: Span[];
}

export interface Row extends Support {
  cells: Span[][];
}

export interface Image {
  type: 'image';
  /** Of a file in the workspace, without its folder. */
  name: string;
  alt: string;
}

export type Block =
  | { type: 'paragraph'; sentences: Sentence[] }
  | { type: 'quote'; blocks: Block[] }
  /** A numbered list has a `start`. */
  | { type: 'list'; start?: number; items: Block[][] }
  | { type: 'table'; header: string[]; rows: Row[] }
  | { type: 'code'; language?: string; text: string }
  | { type: 'rule' }
  | Image;

export interface Section {
  heading?: string;
  /** 2 for a main section, more for one inside it. */
  depth: number;
  blocks: Block[];
}

export interface Report {
  /** `answer` is short and stands whole in chat. `quotes` was made without a model. */
  kind: 'report' | 'answer' | 'quotes';
  question: string;
  title: string;
  /** A BCP 47 tag. */
  language: string;
  sections: Section[];
  sources: Source[];
  /** Charts that were asked for, shown after the text. Those of its tables are found by `chartsOf`. */
  charts?: Chart[];
  /** What its images show, by name. An image that has none is only named. */
  pictures?: Record<string, Picture>;
  /** Claims that no passage supported, which were taken out of the text. */
  leftOut: string[];
  /** What a reader should know of how it was made, such as a file that could not be read. */
  notes: string[];
  /** `YYYY-MM-DD`. */
  date: string;
  usage: Usage;
}

/** A report before its run has added up the bill. */
export type Findings = Omit<Report, 'usage'>;

export function plainText(spans: Span[]): string {
  return spans.map((span) => span.text).join('');
}

/** A few words by which a reader knows a source: its site, or else its name. */
export function sourceLabel({ url, title }: Source): string {
  return url ? new URL(url).hostname.replace(/^www\./, '') : title;
}
