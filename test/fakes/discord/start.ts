import { type Clock, systemClock } from '../../../src/core/clock.ts';
import type { Address } from '../../../src/core/place.ts';
import type { FakePlatform } from '../platform.ts';
import { type Exchange, serve } from '../server.ts';
import { createGateway, INTENT } from './gateway.ts';
import { createInteractions } from './interactions.ts';
import { createMessages, POINTER, seen } from './messages.ts';
import { createPerson } from './people.ts';
import { createRest } from './rest.ts';
import { botRoutes } from './routes.ts';
import { createServer } from './servers.ts';
import { addressOf, createWorld, TYPE } from './world.ts';

interface Options {
  /** Ages tokens, nonces and file addresses. The SDK waits out rate limits in real time, so with a clock they are brief. */
  clock?: Clock;
  /** The portal's switch, on by default. `claimed` is off, although the application's flags say on. */
  messageContent?: boolean | 'claimed';
  heartbeatMs?: number;
}

/** A strict Discord on loopback, with one server that the bot is in. */
export async function startDiscord({ clock, messageContent = true, heartbeatMs = 41_250 }: Options = {}) {
  const world = createWorld(clock ?? systemClock, messageContent === true);
  const http = await serve((exchange) =>
    exchange.url.pathname.startsWith('/attachments/') ? serveFile(exchange) : rest.handle(exchange),
  );
  world.url = http.url;
  const gateway = createGateway(world, http.server, heartbeatMs);
  const messages = createMessages(world, gateway);
  const interactions = createInteractions(world, gateway, messages);
  const routes = { ...botRoutes(world, gateway, messages, messageContent !== false), ...interactions.routes };
  const rest = createRest(world, routes, clock ? 100 : 1);
  const home = createServer(world, gateway, 'Initech');

  function serveFile({ request, response, url }: Exchange) {
    if (request.headers.authorization) world.violations.push('sent the token to the file host');
    const [channel, id] = url.pathname.split('/').slice(2);
    const files = messages.all(channel).flatMap((message) => message.files);
    const file = files.find((file) => file.id === id);
    const expired = Number.parseInt(url.searchParams.get('ex') ?? '0', 16) * 1000 < world.clock.now();
    if (file && !expired) response.end(file.bytes);
    else response.writeHead(404).end('This content is no longer available.');
  }

  const platform = {
    ...home,
    env: { DISCORD_TOKEN: world.token, DISCORD_API_URL: `${http.url}/api` },
    addUser(name: string, kind: Parameters<FakePlatform['addUser']>[1] = 'member') {
      const person = createPerson(world, messages, interactions, {
        id: world.newId(),
        username: name,
        bot: kind === 'bot',
      });
      if (kind !== 'outsider') home.join(person, kind === 'admin');
      return person;
    },
    messages: (at: Address) =>
      messages
        .all(at.thread ?? at.channel)
        .filter(({ onlyFor, extra }) => (!onlyFor || !at.team) && extra !== POINTER.extra)
        .map((message) => seen(message, world.bot)),
    threads: (at: Address) =>
      [...world.channels.values()].filter(({ parent_id }) => parent_id === at.channel).map(addressOf),
    fail: rest.fail,
    hold: rest.hold,
    dropSocket: gateway.drop,
    violations: world.violations,
    async close() {
      gateway.drop();
      await http.close();
    },
  } satisfies FakePlatform;

  return {
    ...platform,
    botId: world.bot.id,
    /** What the bot registered. */
    commands: interactions.commands,
    /** The latest REST calls, oldest first. */
    calls: rest.calls,
    silenceSocket: gateway.silence,
    openSockets: gateway.sockets,
    addServer: (name: string, traits?: Parameters<typeof createServer>[3]) =>
      createServer(world, gateway, name, traits),
    owner: world.owner,
    addDeveloper: (user: { id: string }, accepted: boolean) =>
      world.developers.push({ user, membership_state: accepted ? 2 : 1 }),
    revokeToken() {
      world.token = 'another-token';
      gateway.closeWith(4004);
    },
    addPrivateThread(at: Address, members: { id: string }[] = []) {
      const thread = messages.startThread(world.channelAt(at), world.newId(), 'Private', TYPE.privateThread);
      thread.joined = members.map(({ id }) => id);
      return addressOf(thread);
    },
    addForumPost(forum: Address, author: { id: string }, content: string) {
      const post = messages.startThread(world.channelAt(forum), world.newId(), 'A post');
      messages.add(post, world.users.get(author.id) ?? world.bot, { content }, [], { id: post.id });
      return addressOf(post);
    },
    changeThread(at: Address, state: { archived?: boolean; locked?: boolean }) {
      const thread = world.channelAt(at);
      thread.thread_metadata = { archived: false, locked: false, ...state };
      gateway.dispatch('THREAD_UPDATE', INTENT.guilds, () => thread);
    },
    canView: (user: { id: string }, at: Address) => world.may(user.id, 'view', world.channelAt(at)),
  };
}
