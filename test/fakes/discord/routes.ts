import { MINUTE } from '../../../src/core/clock.ts';
import type { Gateway } from './gateway.ts';
import type { Messages } from './messages.ts';
import type { Routes } from './rest.ts';
import {
  demand,
  found,
  memberJson,
  type Permission,
  Rejection,
  type Stored,
  TYPE,
  timeOf,
  type World,
} from './world.ts';

const NONCE_LIFETIME = 2 * MINUTE;

/** The routes that take the bot's token. */
export function botRoutes(world: World, gateway: Gateway, messages: Messages, flagsSayContent: boolean): Routes {
  const nonces = new Map<string, Stored>();
  const visible = (channel: string) => messages.all(channel).filter(({ onlyFor }) => !onlyFor);

  function open(id: string, ...permissions: Permission[]) {
    const channel = found(world.channels.get(id), 10003);
    if (!world.may(world.bot.id, 'view', channel)) throw new Rejection(403, 50001, 'no access', permissions.length > 0);
    const missing = permissions.find((permission) => !world.may(world.bot.id, permission, channel));
    if (missing) throw new Rejection(403, 50013, `lacks the permission to ${missing}`);
    return channel;
  }

  return {
    'GET /gateway/bot': () => ({
      url: gateway.url,
      shards: 1,
      session_start_limit: { total: 1000, remaining: 1000, reset_after: 1000, max_concurrency: 1 },
    }),
    'GET /applications/@me': () => ({
      id: world.bot.id,
      name: 'Footnote',
      flags: flagsSayContent ? 1 << 19 : 0,
      owner: world.owner,
      team: world.developers.length > 0 ? { members: world.developers } : null,
    }),
    'GET /users/@me/guilds': () => [...world.servers.values()].map(({ id, name }) => ({ id, name })),
    'GET /users/@me': () => world.bot,
    'GET /users/:': (_, id) => found(world.users.get(id), 10013),
    'POST /users/@me/channels': ({ body }) =>
      found([...world.channels.values()].find(({ recipients }) => recipients?.[0].id === body.recipient_id)),
    'GET /guilds/:': (_, id) => ({ ...found(world.servers.get(id), 10004), members: undefined }),
    'GET /guilds/:/members/:': (_, server, user) =>
      found(memberJson(world, found(world.servers.get(server), 10004).id, user), 10007),
    'GET /channels/:': (_, id) => open(id),
    'GET /channels/:/thread-members/:': (_, id, user) => ({
      id,
      user_id: found(
        open(id).joined?.find((each) => each === user),
        10007,
      ),
    }),
    'PATCH /channels/:': ({ body }, id) => {
      const thread = open(id, 'postInThreads');
      found(thread.thread_metadata).archived = body.archived;
      return thread;
    },

    'GET /channels/:/messages': ({ query }, id) => {
      const limit = Number(query.get('limit') ?? 50);
      demand(limit >= 1 && limit <= 100, `a history limit of ${limit}`);
      if (!world.may(world.bot.id, 'history', open(id))) return [];
      const before = BigInt(query.get('before') ?? 1n << 64n);
      const older = visible(id).filter((message) => BigInt(message.id) < before);
      return older
        .slice(-limit)
        .reverse()
        .map((message) => messages.json(message));
    },
    'GET /channels/:/messages/:': (_, channel, id) => messages.json(messages.get(open(channel, 'history').id, id)),

    'POST /channels/:/messages': ({ body, files }, id) => {
      const channel = open(id, open(id).parent_id ? 'postInThreads' : 'post');
      if (files.length > 0) open(id, 'attach');
      if (channel.type === TYPE.forum) throw new Rejection(400, 40058, 'a message straight into a forum');
      if (channel.thread_metadata?.locked) throw new Rejection(403, 160005, 'a message into a locked thread');
      if (world.closedDms.has(id)) throw new Rejection(403, 50007, 'Cannot send messages to this user', false);
      const earlier = body.enforce_nonce && nonces.get(body.nonce);
      const repeat = earlier && world.clock.now() - timeOf(earlier.id) < NONCE_LIFETIME;
      const message = repeat ? earlier : messages.addFromBot(channel, body, files);
      if (body.nonce) nonces.set(body.nonce, message);
      return { ...messages.json(message), nonce: body.nonce };
    },
    'PATCH /channels/:/messages/:': ({ body, files }, channel, id) => {
      if (open(channel).thread_metadata?.archived) throw new Rejection(400, 50083, 'Thread is archived', false);
      const message = messages.get(channel, id);
      if (message.onlyFor) throw new Rejection(404, 10008, 'an ephemeral message edited as an ordinary one');
      if (message.author !== world.bot) throw new Rejection(403, 50005, "an edit of someone else's message");
      return messages.json(messages.edit(message, body, files));
    },
    'POST /channels/:/messages/:/threads': ({ body: { name, auto_archive_duration = 1440 } }, channel, id) => {
      const parent = open(channel, 'thread');
      demand(parent.type === TYPE.text, 'a thread outside a text channel');
      demand(!messages.get(channel, id).onlyFor, 'a thread on an ephemeral message');
      demand(name.trim() && name.length <= 100 && name.isWellFormed(), `the thread name "${name}"`);
      demand([60, 1440, 4320, 10080].includes(auto_archive_duration), 'a bad archive duration');
      if (world.channels.has(id)) throw new Rejection(400, 160004, 'The message has a thread already', false);
      return messages.startThread(parent, id, name);
    },
  };
}
