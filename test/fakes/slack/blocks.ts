import { z } from 'zod';
import { Refused, type World } from './world.ts';

const plain = (max: number) =>
  z.strictObject({ type: z.literal('plain_text'), text: z.string().min(1).max(max), emoji: z.boolean().optional() });
const of = <Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) =>
  z.strictObject({ type: z.literal(type), ...shape });
const id = { block_id: z.string().max(255).optional() };
const style = z.partialRecord(z.enum(['bold', 'italic', 'strike', 'code']), z.boolean()).optional();

const spans = z
  .discriminatedUnion('type', [
    of('text', { text: z.string().min(1), style }),
    of('link', { url: z.string().regex(/^\S{1,3000}$/), text: z.string().min(1).optional(), style }),
    of('user', { user_id: z.string().regex(/^[UW][A-Z0-9]+$/) }),
    of('broadcast', { range: z.enum(['here', 'channel', 'everyone']) }),
  ])
  .array()
  .min(1);
const section = of('rich_text_section', { elements: spans });
const part = z.discriminatedUnion('type', [
  section,
  of('rich_text_quote', { elements: spans }),
  of('rich_text_preformatted', { elements: spans }),
  of('rich_text_list', {
    style: z.enum(['bullet', 'ordered']),
    indent: z.int().min(0).max(8).default(0),
    offset: z.int().min(0).default(0),
    elements: section.array().min(1),
  }),
]);
const richText = of('rich_text', { ...id, elements: part.array().min(1) });
const button = of('button', {
  action_id: z.string().max(255),
  text: plain(75),
  value: z.string().min(1).max(2000),
  style: z.enum(['primary', 'danger']).optional(),
});
const column = z.strictObject({ align: z.enum(['left', 'center', 'right']), is_wrapped: z.boolean() }).partial();

/** The part of Block Kit that the fake can show. */
const blocksSchema = z
  .discriminatedUnion('type', [
    richText,
    of('divider', id),
    of('section', { ...id, text: plain(3000) }),
    of('context', { ...id, elements: plain(3000).array().min(1).max(10) }),
    of('actions', {
      ...id,
      elements: button
        .array()
        .min(1)
        .max(25)
        .refine((all) => new Set(all.map(({ action_id }) => action_id)).size === all.length, 'an action_id twice'),
    }),
    of('table', {
      ...id,
      rows: richText.array().min(1).max(20).array().min(1).max(100),
      column_settings: column.array().max(20).optional(),
    }),
  ])
  .array();

type Block = z.infer<typeof blocksSchema>[number];

/** Checks what the bot wants to show. The limits that Slack does not publish are refusals, but not violations. */
export function checkContent(world: World, text = '', json: unknown = []) {
  const parsed = blocksSchema.safeParse(json);
  if (!parsed.success) return world.violate('invalid_blocks', z.prettifyError(parsed.error));
  const blocks = parsed.data;
  if (!text && blocks.length === 0) world.violate('no_text', 'sent an empty message');
  if (text.length > 4000) world.violate('msg_too_long', 'sent over 4,000 characters of text');
  const tables = blocks.filter(({ type }) => type === 'table');
  if (blocks.length > 50 || tables.length > 1 || wordsIn(tables) > 10_000) throw new Refused('invalid_blocks');
  if (wordsIn(blocks) > 13_200) throw new Refused('msg_blocks_too_long');

  const loud = `${text} ${JSON.stringify(blocks)}`;
  const pinged = [
    ...[...text.matchAll(/<@(\w+)/g), ...loud.matchAll(/\{"type":"user","user_id":"(\w+)"/g)].map(([, user]) => user),
    ...(/<!(here|channel|everyone|subteam)/.test(text) || loud.includes('{"type":"broadcast"') ? ['everyone'] : []),
  ];
  return { text, blocks, pinged: [...new Set(pinged)] };
}

function wordsIn(value: unknown, key = ''): number {
  if (typeof value === 'string') return key === 'text' || key === 'url' ? value.length : 0;
  return Object.entries(value ?? {}).reduce((sum, [name, inner]) => sum + wordsIn(inner, name), 0);
}

export function buttonsOf(blocks: object[] = []) {
  return (blocks as Block[]).flatMap((block) => (block.type === 'actions' ? block.elements : []));
}

/** What a reader sees, written as Markdown, so that a test reads the same on every platform. */
export function shown(blocks: object[]): string {
  return (blocks as Block[]).map(showBlock).filter(Boolean).join('\n\n');
}

function showBlock(block: Block): string {
  switch (block.type) {
    case 'rich_text':
      return block.elements.map(showPart).join('\n');
    case 'section':
      return block.text.text;
    case 'context':
      return block.elements.map(({ text }) => text).join(' ');
    case 'table':
      return block.rows.map((row) => `| ${row.map(showBlock).join(' | ')} |`).join('\n');
    case 'divider':
      return '───';
    case 'actions':
      return '';
  }
}

function showPart(element: z.infer<typeof part>): string {
  if (element.type === 'rich_text_list') {
    const bullet = (index: number) => (element.style === 'bullet' ? '-' : `${element.offset + index + 1}.`);
    return element.elements
      .map((item, at) => `${'  '.repeat(element.indent)}${bullet(at)} ${showPart(item)}`)
      .join('\n');
  }
  const text = element.elements.map(showSpan).join('');
  if (element.type === 'rich_text_quote') return text.replace(/^/gm, '> ');
  return element.type === 'rich_text_preformatted' ? `\`\`\`\n${text}\n\`\`\`` : text;
}

function showSpan(span: z.infer<typeof spans>[number]): string {
  if (span.type === 'user') return `<@${span.user_id}>`;
  if (span.type === 'broadcast') return `@${span.range}`;
  const { text = '', style = {} } = span;
  const isBare = span.type === 'link' && [text, `mailto:${text}`].includes(span.url);
  const words = span.type === 'link' && !isBare ? `[${text}](${span.url})` : text;
  const marks = [style.code && '`', style.italic && '*', style.bold && '**', style.strike && '~~'].filter(Boolean);
  return marks.reduce<string>((inner, mark) => `${mark}${inner}${mark}`, words);
}
