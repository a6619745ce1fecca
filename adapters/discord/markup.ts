import { type APIUser, Routes } from 'discord.js';
import type { Mention } from '../../src/chat/adapter.ts';
import { personOf } from './describe.ts';
import type { Discord } from './discord.ts';

export type Mentioned = APIUser & { member?: { nick?: string | null } };

const MENTION = /<(@&|@!?|#)(\d{1,20})>([ \t]*)/g;
/** A name that did not come with the message may cost a call. */
const MOST_LOOKUPS = 20;

/** The ids that stand for the bot: its own, and the role that Discord manages for it. */
export async function ownIds({ directory }: Discord, team: string | undefined): Promise<string[]> {
  const me = await directory.me();
  const server = team ? await directory.server(team).catch(() => undefined) : undefined;
  return [me.id, ...(server?.roles ?? []).filter(({ tags }) => tags?.bot_id === me.id).map(({ id }) => id)];
}

/** The text as people saw it, less any mention of the bot. */
export async function plainText(
  discord: Discord,
  text: string,
  team: string | undefined,
  mentioned: Mentioned[],
): Promise<string> {
  const names = new Map(mentioned.map((user) => [user.id, personOf(user, user.member).name]));
  const sigils = new Map([...text.matchAll(MENTION)].map(([, sigil = '', id = '']) => [id, sigil]));
  const ours = sigils.size > 0 ? await ownIds(discord, team) : [];
  const unnamed = [...sigils].filter(([id]) => !names.has(id) && !ours.includes(id)).slice(0, MOST_LOOKUPS);
  await Promise.allSettled(
    unnamed.map(async ([id, sigil]) => {
      const name = await lookUp(discord, sigil, id, team);
      if (name) names.set(id, name);
    }),
  );

  return text
    .replace(MENTION, (_, sigil: string, id: string, space: string) =>
      ours.includes(id) ? '' : `${sigil[0]}${names.get(id) ?? 'unknown'}${space}`,
    )
    .replace(/<a?(:\w+:)\d+>/g, '$1')
    .replace(/<(\/[\w -]+):\d+>/g, '$1')
    .replace(/<t:(-?\d{1,11})(?::\w)?>/g, (_, seconds: string) => new Date(Number(seconds) * 1000).toISOString())
    .replace(/<(https?:\/\/[^\s<>]+)>/g, '$1')
    .trim();
}

/** The people, channels and roles that were picked, each labelled as `plainText` shows it. */
export async function mentionsIn(discord: Discord, text: string, team: string | undefined): Promise<Mention[]> {
  const mentions = await Promise.all(
    [...text.matchAll(MENTION)].slice(0, MOST_LOOKUPS).map(async ([tag, sigil, id = '']): Promise<Mention> => {
      const kind = sigil === '#' ? 'channel' : sigil === '@&' ? 'role' : 'user';
      return { kind, id, label: await plainText(discord, tag, team, []) };
    }),
  );
  return mentions.filter(({ label }) => label);
}

async function lookUp(
  { api, directory }: Discord,
  sigil: string,
  id: string,
  team?: string,
): Promise<string | undefined> {
  if (sigil === '@' || sigil === '@!') return personOf(await api.get<APIUser>(Routes.user(id))).name;
  if (!team) return;
  if (sigil === '@&') return (await directory.server(team)).roles.find((role) => role.id === id)?.name;
  const channel = await directory.channel(id);
  return (channel.guild_id === team && channel.name) || undefined;
}
