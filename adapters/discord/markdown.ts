import type { Nodes } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';

/** Rewrites the few pieces of Markdown that Discord would show raw or break, and leaves the rest as written. */
export function discordMarkdown(markdown: string): string {
  let result = '';
  let done = 0;

  function visit(node: Nodes): void {
    const start = node.position?.start.offset ?? 0;
    const end = node.position?.end.offset ?? 0;
    const replace = (text: string, until = end): void => {
      result += markdown.slice(done, start) + text;
      done = until;
    };
    if (node.type === 'thematicBreak') replace('───');
    else if (node.type === 'image' || (node.type === 'link' && markdown[start] === '[')) {
      replace(link(textOf(node), node.url));
    } else if ('children' in node) {
      if (node.type === 'heading' && node.depth > 3) replace('###', start + node.depth);
      node.children.forEach(visit);
    }
  }

  visit(fromMarkdown(markdown));
  return result + markdown.slice(done);
}

function textOf(node: Nodes): string {
  if ('children' in node) return node.children.map(textOf).join('');
  if ('value' in node) return node.value;
  return ('alt' in node && node.alt) || ' ';
}

function link(text: string, url: string): string {
  const address = url.replace(/[()<> ]/g, (sign) => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`);
  const words = text.replace(/\s+/g, ' ').trim();
  // Discord will not mask a link with what looks like another address.
  if (!words || /https?:\/\//.test(words)) return words && words !== url ? `${words} <${address}>` : `<${address}>`;
  // Inside a label, brackets cannot be escaped, and only balanced ones are safe.
  const balanced = !/[[\]]/.test(words.replace(/\[[^[\]]*\]/g, ''));
  return `[${balanced ? words : words.replaceAll('[', '(').replaceAll(']', ')')}](${address})`;
}
