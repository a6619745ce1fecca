/** What is known of some bytes before they are read. */
export interface About {
  name?: string;
  url?: string;
  contentType?: string;
}

export interface Document {
  title: string;
  /** Light Markdown: blocks apart by a blank line, `#` headings, `-` lists, pipe tables and fenced code. */
  text: string;
  /** `YYYY-MM-DD`, when the document says. */
  published?: string;
  /** The web addresses that the main content links to. */
  links?: { text: string; url: string }[];
}

/** An empty cell is `null`. A date is text, as `YYYY-MM-DD` where its order is certain. */
export type Cell = string | number | boolean | null;

/** One sheet of a spreadsheet, ready for code. */
export interface Table {
  name: string;
  /** The lines above the header. */
  title?: string;
  /** Never empty or repeated. */
  header: string[];
  rowCount: number;
  /** JSON arrays of rows, each as long as the header. The main thread can pass them on, or take in one at a time. */
  batches: string[];
  /** Sentences for whoever uses the figures: ambiguous columns, units, and rows that were set aside. */
  notes: string[];
}
