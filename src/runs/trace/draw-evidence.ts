import { clip, count } from '../../core/words.ts';
import { type Content, html, link } from '../../reports/formats/html/html.ts';
import { quoteOf } from '../../reports/formats/quotes.ts';
import type { Source, Verdict } from '../../reports/report.ts';
import { type Passage, sourceKey } from '../../research/passages.ts';
import type { Trace, TracedClaim } from './trace.ts';

const KINDS: Record<Source['kind'], string> = {
  page: 'page',
  file: 'file',
  fact: 'remembered fact',
  message: 'message',
  tool: 'tool output',
};

const VERDICTS: Record<Verdict, string> = {
  confirmed: 'confirmed',
  calculated: 'calculated',
  unchecked: 'unchecked',
  unconfirmed: 'unconfirmed, left out',
};

export function drawPages({ pages, passages }: Trace): Content {
  const rows = pages.map(({ url, outcome, reason }) => {
    const chosen = passages.filter(({ source }) => source.url === url).length;
    const isRead = outcome === 'read';
    const remarks = [
      outcome === 'too-old' ? 'It is older than the question allows.' : reason,
      chosen > 0 && `${count(chosen, 'passage')} chosen${isRead ? '' : " from the search result's excerpt"}.`,
    ].filter(Boolean);
    const address = clip(url.replace(/^https?:\/\/(www\.)?/, ''), 90);
    return html`<li><span class="label ${isRead && 'good'}">${isRead ? 'read' : 'skipped'}</span><div>${link(url, address)} <small>${remarks.join(' ')}</small></div></li>\n`;
  });
  return html`<ul class="pages">${rows}</ul>\n`;
}

/** Each source opens to show its passages. */
export function drawPassages(passages: Passage[]): Content {
  const sources = new Map(passages.map(({ source }) => [sourceKey(source), source]));
  return [...sources].map(([key, source]) => {
    const own = passages.filter((passage) => sourceKey(passage.source) === key);
    const about = [source.excerptOnly ? 'search excerpt' : KINDS[source.kind], source.published];
    return html`<details><summary><bdi>${clip(source.title, 150)}</bdi> <small>${[...about, count(own.length, 'passage')].filter(Boolean).join(' · ')}</small></summary>${
      source.url && html`<small>${link(source.url, clip(source.url, 120))}</small>`
    }${own.map(({ heading, text, offTopic }) =>
      quoted(text, [heading !== source.title && heading, offTopic && html` <span class="label">weak match</span>`]),
    )}</details>\n`;
  });
}

export function drawClaims(writings: Trace['writings']): Content {
  return writings.map(({ title, claims }) => [
    writings.length > 1 && html`<h3 dir="auto">${title}</h3>`,
    html`<ul class="claims">${claims.map(drawClaim)}</ul>\n`,
  ]);
}

function drawClaim({ text, verdict, quotes }: TracedClaim): Content {
  const label = verdict && html`<span class="label ${verdict === 'confirmed' && 'good'}">${VERDICTS[verdict]}</span>`;
  const isQuotation = !verdict && quotes.some((quote) => quote.text.includes(text));
  return html`<li>${!isQuotation && html`<p dir="auto">${text} ${label}</p>`}${quotes.map(({ text: quote, source }) =>
    quoted(quote, link(source.url, html`<bdi>${clip(source.title, 150)}</bdi>`)),
  )}</li>\n`;
}

function quoted(quote: string, caption: Content): Content {
  const { text, rtl } = quoteOf(quote, false);
  return html`<blockquote dir="${rtl ? 'rtl' : 'ltr'}">${text}<small>${caption}</small></blockquote>`;
}
