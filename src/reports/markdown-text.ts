import { type Labels, labelsIn } from './languages.ts';
import type { Block, Section, Sentence, Span, Support } from './report.ts';

/** Makes text stand for itself inside a line of Markdown, with no more backslashes than that takes. */
export function escapeText(text: string): string {
  return text.replace(/[\\`*[\]]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|<(?=\S)|~(?=~)|(?<=~)~|&(?=#?\w+;)/gu, '\\$&');
}

export function escapeLine(text: string): string {
  return escapeStarts(escapeText(oneLine(text)));
}

/** A heading's closing hashes would be dropped. */
export function escapeHeading(text: string): string {
  return escapeText(oneLine(text)).replace(/(?<=^| )#+$/, '\\$&');
}

export function link(label: string, url: string): string {
  const address = url.replace(/[()<>\\\s]/g, (sign) => ({ '(': '%28', ')': '%29' })[sign] ?? encodeURIComponent(sign));
  return `[${label}](${address})`;
}

export function sectionsToMarkdown(sections: Section[], language = 'en'): string {
  const labels = labelsIn(language);
  return sections
    .flatMap(({ heading, depth, blocks }) => [
      ...(heading ? [`${'#'.repeat(depth)} ${escapeHeading(heading)}`] : []),
      ...blocks.map((block) => blockToMarkdown(block, labels)),
    ])
    .join('\n\n');
}

export function fenced(text: string, language = ''): string {
  const fence = backticksAround(text, 3);
  return `${fence}${language}\n${text}\n${fence}`;
}

function blockToMarkdown(block: Block, labels: Labels): string {
  switch (block.type) {
    case 'paragraph':
      return escapeStarts(tidyLines(block.sentences.map((sentence) => sentenceToMarkdown(sentence, labels)).join('')));
    case 'quote':
      return block.blocks
        .map((inner) => blockToMarkdown(inner, labels))
        .join('\n\n')
        .replace(/^/gm, '> ');
    case 'code':
      return fenced(block.text, block.language);
    case 'rule':
      return '---';
    case 'image':
      return `!${link(escapeText(oneLine(block.alt)), block.name)}`;
    case 'list':
      return block.items
        .map((item, index) => listItem(block.start === undefined ? '- ' : `${block.start + index}. `, item, labels))
        .join('\n');
    case 'table': {
      const rows = block.rows.map((row) =>
        row.cells.map(
          (cell, column) => spansToMarkdown(cell) + (column === row.cells.length - 1 ? marks(row, labels) : ''),
        ),
      );
      return [block.header.map(escapeText), block.header.map(() => '---'), ...rows]
        .map((cells) => `| ${cells.map((cell) => oneLine(cell).replaceAll('|', '\\|')).join(' | ')} |`)
        .join('\n');
    }
  }
}

function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

/** A blank line would end the paragraph, and an indented one could begin code. */
function tidyLines(text: string): string {
  return text
    .split(/[\r\n]/)
    .map((line) => line.trim())
    .filter(Boolean)
    .join('\n');
}

function listItem(bullet: string, blocks: Block[], labels: Labels): string {
  const parts = blocks.map(
    (block, index) => (index > 0 && block.type !== 'list' ? '\n' : '') + blockToMarkdown(block, labels),
  );
  return bullet + parts.join('\n').replace(/\n(?=.)/g, `\n${' '.repeat(bullet.length)}`);
}

/** The marks go before the full stop. */
function sentenceToMarkdown(sentence: Sentence, labels: Labels): string {
  const text = spansToMarkdown(sentence.spans);
  const body = text.trimEnd();
  const stop = /[.!?:;。！？؟।]$/.test(body) ? body.length - 1 : body.length;
  return text.slice(0, stop) + marks(sentence, labels) + text.slice(stop);
}

function marks({ citations, verdict }: Support, labels: Labels): string {
  const numbers = [...new Set(citations.map(({ source }) => `[${source}]`))].join('');
  const label = verdict === 'calculated' || verdict === 'unchecked' ? ` (${labels[verdict]})` : '';
  return (numbers && ` ${numbers}`) + label;
}

function spansToMarkdown(spans: Span[]): string {
  // An exclamation mark would turn the link after it into an image.
  return spans.map((span, at) => spanToMarkdown(span).replace(/!$/, spans[at + 1]?.url ? '\\!' : '!')).join('');
}

function spanToMarkdown({ text, bold, italic, code, url }: Span): string {
  const core = text.trim();
  if (!core) return text;
  const ticks = backticksAround(core, 1);
  const inner = code ? [ticks, core, ticks].join(ticks.length > 1 ? ' ' : '') : escapeText(core);
  const stars = (bold ? '**' : '') + (italic ? '*' : '');
  return text.replace(core, () => stars + (url ? link(inner, url) : inner) + stars);
}

function backticksAround(text: string, least: number): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  return '`'.repeat(Math.max(least, longest + 1));
}

/** What would begin a heading, a quote, a list, a rule or a table at the start of a line. */
function escapeStarts(text: string): string {
  return text
    .replace(/^(?=#{1,6}(?:\s|$)|>|[-+](?:\s|$)|=+$|[|: \t]*-[-|: \t]*$)/gm, '\\')
    .replace(/^(\d+)([.)](?:\s|$))/gm, '$1\\$2');
}
