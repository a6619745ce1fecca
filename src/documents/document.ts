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
