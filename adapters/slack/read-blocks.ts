import { escapeMarkup } from './markup.ts';
import type { Card, Element } from './payloads.ts';

/** What blocks show, in the markup of a message's `text`. */
export function blocksAsMarkup(blocks: Element[] = []): string {
  return lines(blocks.map(markupOf), '\n\n');
}

/** What a card shows. A forwarded message keeps its author's name. */
export function cardAsMarkup(card: Card): string {
  const { author_name: author, title, title_link: link, fields = [] } = card;
  const quoted = card.message_blocks?.flatMap(({ message }) => message?.blocks ?? []);
  const body = lines([
    card.pretext,
    title && link ? `${title} (${link})` : title,
    card.text || blocksAsMarkup(quoted),
    ...fields.map((field) => lines([field.title, field.value], ': ')),
    blocksAsMarkup(card.blocks),
  ]);
  const isForward = card.is_share || card.is_msg_unfurl;
  const heading = isForward ? `Forwarded from ${author ?? 'someone'}:` : card.from_url ? 'Link preview:' : author;
  return lines([heading, body || card.fallback, isForward ? undefined : card.footer]);
}

function markupOf(element: Element | string | null | undefined): string {
  if (!element) return '';
  if (typeof element === 'string') return escapeMarkup(element);
  const { type, text, elements = [], fields = [], rows } = element;
  const inside = elements.map(markupOf);
  if (rows) return tableAsMarkup(rows);
  switch (type) {
    case 'mrkdwn':
      return String(text);
    case 'text':
      return typeof element.style === 'object' && element.style.code ? `\`${markupOf(text)}\`` : markupOf(text);
    case 'link':
      return `<${markupOf(element.url).replaceAll('|', '%7C')}|${markupOf(text)}>`;
    case 'user':
      return `<@${element.user_id}>`;
    case 'channel':
      return `<#${element.channel_id}>`;
    case 'broadcast':
      return `<!${element.range}>`;
    case 'emoji':
      return `:${element.name}:`;
    case 'raw_number':
      return markupOf(text ?? String(element.value));
    case 'rich_text_section':
      return inside.join('');
    case 'rich_text_quote':
      return inside.join('').replace(/^/gm, '&gt; ');
    case 'rich_text_preformatted':
      return `\`\`\`\n${inside.join('')}\n\`\`\``;
    case 'rich_text_list': {
      const { indent = 0, offset = 0, style } = element;
      const bullet = (index: number): string => (style === 'ordered' ? `${offset + index + 1}.` : '-');
      return lines(inside.map((item, index) => `${'   '.repeat(indent)}${bullet(index)} ${item}`));
    }
    case 'actions':
      return '';
    default:
      return lines([...[element.title, text, element.alt_text, element.fallback, ...fields].map(markupOf), ...inside]);
  }
}

function tableAsMarkup(rows: (Element | null)[][]): string {
  // The first bar inside a link is markup, and any other would end the cell.
  const cellOf = (cell: Element | null): string =>
    markupOf(cell)
      .replace(/<[^<>|]*\||\|/g, (match) => (match === '|' ? '\\|' : match))
      .replace(/\s+/g, ' ')
      .trim();
  const [header = [], ...body] = rows.map((row) => row.map(cellOf));
  return lines([header, header.map(() => '---'), ...body].map((cells) => `| ${cells.join(' | ')} |`));
}

function lines(parts: (string | undefined)[], separator = '\n'): string {
  return parts.filter(Boolean).join(separator);
}
