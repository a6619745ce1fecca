import { runsLeftward } from '../charts/scripts.ts';
import { type Footnote, quotedLines } from '../footnotes.ts';

/** Text that may be in another language than the report, and so has its own direction. */
export interface Quote {
  text: string;
  url?: string;
  rtl: boolean;
}

export function quoteOf(quote: string, rtl: boolean): Quote {
  const text = quotedLines(quote).join('\n');
  return { text, rtl: runsLeftward(text) ?? rtl };
}

/** Rows that were quoted one after another from the same table stand under one header. */
export function listedQuotes(quotes: Footnote['quotes'], rtl: boolean): Quote[] {
  const listed: Footnote['quotes'] = [];
  for (const { text, url } of quotes) {
    const last = listed.at(-1);
    const header = /^\|.*\n/.exec(text)?.[0];
    if (header && last?.text.startsWith(header)) last.text += `\n${text.slice(header.length)}`;
    else listed.push({ text, url });
  }
  return listed.map(({ text, url }) => ({ ...quoteOf(text, rtl), url }));
}
