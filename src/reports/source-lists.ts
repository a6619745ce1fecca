import type { RootContent } from 'mdast';
import { terms } from '../evidence/terms.ts';
import { isSourcesHeading } from './languages.ts';
import { asHeading, wordsIn } from './markdown-tree.ts';
import type { DraftRules } from './parse-inline.ts';

const NUMBERED = /^[[【]\^?\d+[\]】†]/;
const MARKS = /\s?[[【]\^?\d[^\]】]{0,40}[\]】]/g;
const ADDRESS =
  /https?:\/\/|\bwww\.|\bdoi:|(?<![\w@.-])[\w.-]{1,80}\.(?:com|org|net|gov|edu|eu|pdf|docx|xlsx|csv|txt|md)\b/i;
const BIBLIOGRAPHIC =
  /\(\d{4}[a-z]?\)|\p{L}["”]?[,.] (?:\p{L}+ )?\d{4}(?:[.,;]|$)|\bet al\b|\b(?:pp|vol)\. ?\d|\b(?:retrieved|accessed) (?:on|from|\d)/iu;
const PUBLICATION =
  /\b(?:reports?|blog|article|study|survey|paper|release|website|journal|passage)\b|\s[-–—|]\s\p{Lu}/u;
const CONTACT = /\w@\w|\+\d[\d ()-]{7}|\b\d{3}[ -]\d{3,4}[ -]?\d{4}\b|\b(?:up)?on request\b/i;
const LEAD_IN = /[:：]$|^[^.]*\b(?:following|below|sources)\b[^.[]*\.$/;
/** Of the headings that a list of sources goes by, these have everyday meanings too. */
const AMBIGUOUS = /references|footnotes/i;

/** Whether some words name a source, as an entry in a bibliography does, rather than say something. */
export function namesSource(entry: string, { isGiven }: DraftRules): boolean {
  const text = entry.replace(MARKS, '').trim();
  if (NUMBERED.test(entry) || !text) return true;
  if (isGiven?.(text)) return false;
  if (ADDRESS.test(text) || BIBLIOGRAPHIC.test(text)) return !(isCited(entry) && isSentence(text));
  if (CONTACT.test(text) || text.includes('`') || isSentence(text)) return false;
  return PUBLICATION.test(text) || readsAsName(text);
}

function isCited(entry: string): boolean {
  return entry.search(MARKS) > 0;
}

function isSentence(text: string): boolean {
  return /[.!?。！？؟।]$/.test(text) && !readsAsName(text);
}

function readsAsName(text: string): boolean {
  const count = (word: RegExp): number => text.match(word)?.length ?? 0;
  return terms(text).length < 2 || count(/ \p{Lu}\p{Ll}/gu) > count(/ \p{Ll}/gu);
}

/**
 * A model's own list of sources may name what it never read, so it goes. A section that only shares its heading, such
 * as the references in a job application, is told apart by what it holds.
 */
export function withoutSourceLists(nodes: RootContent[], rules: DraftRules): RootContent[] {
  const dropped = new Set<RootContent>();
  for (const [at, node] of nodes.entries()) {
    const [line = ''] = wordsIn(node.type === 'list' ? node.children[0] : node).split('\n');
    const [label = '', ...rest] = wordsIn(node).split(/[:：]/);
    const inline = rest.join(':').trim();
    if (node.type !== 'code' && NUMBERED.test(line) && /https?:\/\//.test(line)) dropped.add(node);
    if (!(node.type === 'heading' || node.type === 'paragraph') || !isSourcesHeading(label)) continue;

    // Under "Sources", only what can be traced is believed to be anything else.
    const isEntry = (entry: string): boolean =>
      namesSource(entry, rules) || !(AMBIGUOUS.test(label) || isCited(entry) || rules.isGiven?.(entry));
    if (inline) {
      if (node.type === 'paragraph' && isEntry(inline)) dropped.add(node);
    } else for (const listed of listingIn(node, bodyOf(nodes, at), isEntry)) dropped.add(listed);
  }
  return nodes.filter((node) => !dropped.has(node));
}

/** What stands under a heading, down to the next of its rank or to a rule. A mere label has only the block after it. */
function bodyOf(nodes: RootContent[], at: number): RootContent[] {
  const [opening, ...after] = nodes.slice(at);
  if (!opening || !asHeading(opening)) return after.slice(0, 1).filter(({ type }) => type === 'list');
  const rank = (node: RootContent): number => (node.type === 'heading' ? node.depth : asHeading(node) ? 7 : 8);
  const end = after.findIndex(
    (node, index) => (node.type === 'thematicBreak' && index > 0) || rank(node) <= rank(opening),
  );
  return end < 0 ? after : after.slice(0, end);
}

/** The blocks that list sources, with the headings and lead-ins that have nothing else under them. */
function listingIn(opening: RootContent, body: RootContent[], isEntry: (entry: string) => boolean): RootContent[] {
  const first = body.find((node) => !leadsIn(node));
  const isReal = first && !mostly(entriesOf(first), isEntry);
  // In a section about something else, it takes more than a name to be a source.
  const isListed = (entry: string): boolean => isEntry(entry) && (!isReal || isPlainEntry(entry));
  const listing: RootContent[] = [];
  let isNextListed = !isReal;
  for (const node of body.toReversed()) {
    if (!leadsIn(node)) isNextListed = mostly(entriesOf(node), isListed);
    if (isNextListed) listing.push(node);
    else if (node.type === 'list') node.children = node.children.filter((item) => !isListed(wordsIn(item)));
  }
  return listing.length === body.length ? [opening, ...listing] : listing;
}

function leadsIn(node: RootContent): boolean {
  if (node.type === 'thematicBreak' || asHeading(node)) return true;
  return node.type === 'paragraph' && LEAD_IN.test(wordsIn(node));
}

function mostly(entries: string[], test: (entry: string) => boolean): boolean {
  return entries.length > 0 && entries.filter(test).length * 2 >= entries.length;
}

function isPlainEntry(entry: string): boolean {
  return NUMBERED.test(entry) || (!isSentence(entry) && ADDRESS.test(entry)) || BIBLIOGRAPHIC.test(entry);
}

function entriesOf(node: RootContent): string[] {
  if (node.type === 'list') return node.children.map(wordsIn);
  if (node.type === 'table') return node.children.slice(1).map(wordsIn);
  return node.type === 'code' ? [] : [wordsIn(node)];
}
