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
  /\(\d{4}[a-z]?\)|\p{L}["”]?[,.] (?:\p{L}+ )?\d{4}(?:[.,;]|$)|\bet al\b|\b(?:pp|vol)\. ?\d|\b(?:retrieved|accessed) (?:on|from|\d)|^passages? \d/iu;
/** An organisation and then its title, or nothing but a quotation. */
const ATTRIBUTION = /^(?:\p{Lu}{3,}|(?:\p{Lu}\p{L}+ ){2,5}\p{Lu}\p{L}+)[,.] ["“\p{Lu}]|^["“][^"”]+["”]\.?$/u;
const PUBLICATION =
  /\b(?:reports?|blog|article|study|survey|paper|release|website|journal|coverage|passage)\b|\s[-–—|]\s\p{Lu}/u;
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
  if (isPractical(text)) return false;
  return ATTRIBUTION.test(text) || (!isSentence(text) && (PUBLICATION.test(text) || readsAsName(text)));
}

export function isCited(entry: string): boolean {
  return entry.search(MARKS) > 0;
}

/** A way to reach someone, or code. No bibliography has either. */
function isPractical(text: string): boolean {
  return CONTACT.test(text) || text.includes('`');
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
 * as the references in a job application, is told apart by what it holds. In a research report it must cite something.
 */
export function withoutSourceLists(nodes: RootContent[], rules: DraftRules): RootContent[] {
  const dropped = new Set<RootContent>();
  for (const [at, node] of nodes.entries()) {
    const [line = ''] = wordsIn(node.type === 'list' ? node.children[0] : node).split('\n');
    const [label = '', ...rest] = wordsIn(node).split(/[:：]/);
    const inline = rest.join(':').trim();
    if (node.type !== 'code' && NUMBERED.test(line) && /https?:\/\//.test(line)) dropped.add(node);
    if (!(node.type === 'heading' || node.type === 'paragraph') || !isSourcesHeading(label)) continue;

    const body = inline ? [] : bodyOf(nodes, at);
    const isUncited = !cites([node, ...body]);
    // Whatever its wording, a bare list that closes a cited text and cites nothing itself is where the sources go.
    const closesCitedText = isUncited && body.at(-1) === nodes.at(-1) && isBareList(body) && cites(nodes);
    const goesByWording = AMBIGUOUS.test(label) && !closesCitedText;
    // Otherwise, only what can be traced is believed to be anything else.
    const isTraced = (entry: string): boolean => isPractical(entry) || isCited(entry) || !!rules.isGiven?.(entry);
    const isEntry = (entry: string): boolean => namesSource(entry, rules) || !(goesByWording || isTraced(entry));
    if (inline && node.type === 'heading') continue;
    if (isUncited && !rules.kind) for (const listed of [node, ...body]) dropped.add(listed);
    else if (!inline) for (const listed of listingIn(node, body, isEntry)) dropped.add(listed);
    else if (isEntry(inline)) dropped.add(node);
  }
  return nodes.filter((node) => !dropped.has(node));
}

function cites(nodes: RootContent[]): boolean {
  return nodes.some((node) => node.type !== 'code' && isCited(wordsIn(node)));
}

function isBareList(body: RootContent[]): boolean {
  return body.every((node) => node.type === 'list' || leadsIn(node));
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

/** The blocks that list sources, with the headings and lead-ins that they stand under. */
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
  return isReal ? listing : [opening, ...listing];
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
  return node.type === 'code' && !NUMBERED.test(node.value) ? [] : [wordsIn(node)];
}
