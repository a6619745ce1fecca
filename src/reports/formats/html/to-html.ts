import { type Chart, describe } from '../../charts/chart.ts';
import { CHART_WIDTH, chartSvg } from '../../charts/draw-chart.ts';
import type { Span } from '../../report.ts';
import type { Heading, Layout, Reference } from '../layout.ts';
import type { Grid, Marks, Part } from '../parts.ts';
import { type Quote, quoteOf } from '../quotes.ts';
import { type Content, html, link } from './html.ts';
import { page } from './page.ts';
import { REPORT_STYLES } from './report-styles.ts';

const PHONE_WIDTH = 360;

export async function toHtml(layout: Layout): Promise<string> {
  const { title, question, date, words, notes, contents, references, leftOut } = layout;
  const sections = await Promise.all(
    layout.sections.map(async ({ heading, parts }) => [
      heading && headingOf(heading),
      await Promise.all(parts.map((part) => (part.type === 'chart' ? figure(part, layout) : partOf(part, layout)))),
    ]),
  );
  const body = [
    html`<header><h1>${title}</h1>${question && html`<p>${question}</p>`}<p><small>${date}</small></p></header>\n`,
    notes.map((note) => html`<aside ${direction(note)}>${note.text}</aside>\n`),
    contents.length > 0 &&
      html`<nav><h2>${words.contents}</h2><ul>${contents.map(
        ({ id, text, level }) => html`<li class="level-${level}"><a href="#${id}">${text}</a></li>`,
      )}</ul></nav>\n`,
    sections,
    references.length > 0 &&
      html`<h2 id="sources">${words.sources}</h2><ol class="sources">${references.map(entry)}</ol>\n`,
    leftOut.length > 0 &&
      html`<h2 id="left_out">${words.leftOut}</h2><ul class="left-out">${leftOut.map((claim) => html`<li>${claim}</li>`)}</ul>`,
  ];
  return page({ title, language: layout.locale.baseName, rtl: layout.rtl, styles: REPORT_STYLES, body });
}

function headingOf({ id, text, level }: Heading): Content {
  return html`<h${level + 1} id="${id}">${text}</h${level + 1}>\n`;
}

function partOf(part: Part, layout: Layout): Content {
  const all = (parts: Part[]): Content => parts.map((inner) => partOf(inner, layout));
  switch (part.type) {
    case 'paragraph':
      return html`<p>${part.sentences.map((one) => [one.spans.map(spanOf), mark(one, layout), opened(one, layout), label(one), one.gap])}</p>\n`;
    case 'quote':
      return html`<blockquote ${direction(part)}>${all(part.parts)}</blockquote>\n`;
    case 'list': {
      const items = part.items.map((item) => html`<li>${all(item)}</li>`);
      return part.start === undefined ? html`<ul>${items}</ul>\n` : html`<ol start="${part.start}">${items}</ol>\n`;
    }
    case 'code':
      return html`<pre>${part.text}</pre>\n`;
    case 'rule':
      return html`<hr>\n`;
    case 'picture':
      return html`<figure><img src="data:image/png;base64,${part.base64}" alt="${part.alt}"></figure>\n`;
    case 'table':
      return table(part, layout);
  }
}

function spanOf({ text, bold, italic, code, url }: Span): Content {
  const set = code ? html`<code dir="ltr">${text}</code>` : text;
  const slanted = italic ? html`<em>${set}</em>` : set;
  return link(url, bold ? html`<strong>${slanted}</strong>` : slanted);
}

function table({ columns, rows, marked }: Grid, layout: Layout): Content {
  const kind = (at: number): Content =>
    columns[at]?.numeric ? html` class="numeric"` : (columns[at]?.width ?? 0) > 20 && html` class="prose"`;
  const body = rows.map((row) => [
    html`<tr>${row.cells.map((cell, at) => html`<td${kind(at)}>${cell.map(spanOf)}</td>`)}${
      marked && html`<td class="marks">${mark(row, layout)}${label(row)}</td>`
    }</tr>`,
    row.numbers.length > 0 &&
      html`<tr class="quotes"><td colspan="${columns.length + 1}">${opened(row, layout)}</td></tr>\n`,
  ]);
  const header = [columns.map(({ name }, at) => html`<th${kind(at)}>${name}</th>`), marked && html`<th></th>`];
  return html`<div class="scrolls"><table><thead><tr>${header}</tr></thead><tbody>${body}</tbody></table></div>\n`;
}

/** As an image an SVG can run nothing, and it is set in the reader's fonts. A phone gets a narrow one. */
async function figure(
  { chart, numbers }: { chart: Chart; numbers: number[] },
  { locale, words }: Layout,
): Promise<Content> {
  const drawn = async (width: number): Promise<string> =>
    `data:image/svg+xml;base64,${Buffer.from(await chartSvg(chart, { width, language: locale.baseName })).toString('base64')}`;
  const links = numbers.map((number, at) => [at > 0 && ', ', html`<a href="#source_${number}">${number}</a>`]);
  return html`<figure><picture><source media="(max-width: 540px)" srcset="${await drawn(PHONE_WIDTH)}"><img src="${await drawn(CHART_WIDTH)}" alt="${describe(chart)}"></picture>${
    numbers.length > 0 && html`<figcaption>${words.sources}: ${links}</figcaption>`
  }</figure>\n`;
}

function mark({ numbers }: Marks, { words }: Layout): Content {
  const list = numbers.join(', ');
  return (
    list && html`<label class="mark"><input type="checkbox" aria-label="${words.sources}: ${list}">${list}</label>`
  );
}

function label({ label }: Marks): Content {
  return label && html`&nbsp;<span class="label">${label}</span>`;
}

function opened({ numbers, citations }: Marks, { references, rtl }: Layout): Content {
  const cited = references.filter(({ number }) => numbers.includes(number));
  const shown = cited.map(({ number, source, details, quotes: listed }) => {
    const texts = new Set(citations.flatMap((one) => (one.source === number && one.quote) || []));
    const quotes = [...texts].map((text) => quoteOf(text, rtl));
    const url =
      listed.find(({ text }) => quotes.some((quote) => text.includes(quote.text.split('\n').at(-1) ?? '')))?.url ??
      source.url;
    return [
      quotes.map(quoted),
      html`<small>${number}. ${link(url, html`<bdi>${source.title}</bdi>`)} · <bdi>${details.join(' · ')}</bdi></small>`,
    ];
  });
  return shown.length > 0 && html`<span class="opened">${shown}</span>`;
}

function quoted(quote: Quote): Content {
  return html`<q class="text" ${direction(quote)}>${quote.text}</q>`;
}

function entry({ number, source, details, quotes }: Reference): Content {
  return html`<li id="source_${number}" value="${number}">${link(source.url, html`<bdi>${source.title}</bdi>`)} <small>· <bdi>${details.join(' · ')}</bdi></small>${
    source.url && html`<small class="address" dir="ltr">${source.url}</small>`
  }${quotes.map((quote) => html`<blockquote ${direction(quote)}>${quoted(quote)} ${quote.url && link(quote.url, '↗')}</blockquote>`)}</li>\n`;
}

function direction({ rtl }: { rtl: boolean }): Content {
  return html`dir="${rtl ? 'rtl' : 'ltr'}"`;
}
