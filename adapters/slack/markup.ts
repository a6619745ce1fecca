import type { Mention } from '../../src/chat/adapter.ts';
import { orElse, personOf } from './describe.ts';
import type { Slack } from './slack.ts';

const TAG = /<([^<>|]*)(?:\|([^<>]*))?>/g;

/** The only three signs that Slack escapes. */
export function escapeMarkup(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}

function unescapeMarkup(text: string): string {
  return text.replaceAll('&lt;', '<').replaceAll('&gt;', '>').replaceAll('&amp;', '&');
}

/** Slack's markup as a person would type it: names for ids, and the real address of each link. */
export async function plainText(slack: Slack, markup: string): Promise<string> {
  const words = await Promise.all(
    [...markup.matchAll(TAG)].map(([tag, target = '', label]) => wordsFor(slack, tag, target, label)),
  );
  let next = 0;
  return unescapeMarkup(markup.replace(TAG, () => words[next++] ?? '')).trim();
}

/** The people and channels that were picked, each labelled as `plainText` shows it. */
export function mentionsIn(slack: Slack, markup: string): Promise<Mention[]> {
  return Promise.all(
    [...markup.matchAll(/<([@#])(\w+)(?:\|[^<>]*)?>/g)].map(async ([tag, sigil, id = '']) => ({
      kind: sigil === '@' ? 'user' : 'channel',
      id,
      label: await plainText(slack, tag),
    })),
  );
}

/** Resolves to text that is still escaped. */
async function wordsFor(slack: Slack, tag: string, target: string, label: string | undefined): Promise<string> {
  const id = target.slice(1);
  if (/^@\w+$/.test(target)) return `@${escapeMarkup((await personOf(slack, id)).name)}`;
  if (/^#\w+$/.test(target)) return `#${label || (await channelName(slack, id))}`;
  if (/^!(here|channel|everyone)$/.test(target)) return `@${id}`;
  if (/^!(subteam|date)\^/.test(target)) return label ?? '@group';
  if (/^(mailto|tel):/.test(target)) {
    const address = target.replace(/^\w+:/, '');
    return !label || label === address ? address : `${label} (${address})`;
  }
  if (!/^[a-z][\w+.-]*:\S+$/i.test(target)) return tag;
  // Slack makes a link of whatever looks like a domain, such as the one in `site:europa.eu`.
  if (target === `http://${label}` && !label?.includes('/')) return label ?? target;
  const showsAddress = !label || (/[./]/.test(label) && target.includes(label.split('…')[0] ?? label));
  return showsAddress ? target : `${label} (${target})`;
}

/** A private channel's name is a secret from those who are not in it. */
async function channelName({ directory }: Slack, id: string): Promise<string> {
  const channel = await orElse(directory.channel(id), undefined);
  return channel?.is_private === false && channel.name ? channel.name : 'private-channel';
}
