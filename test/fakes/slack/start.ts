import { type Clock, systemClock } from '../../../src/core/clock.ts';
import type { Address } from '../../../src/core/place.ts';
import type { FakePlatform } from '../platform.ts';
import { serve } from '../server.ts';
import { createMethods } from './methods.ts';
import { createPerson } from './people.ts';
import { seen } from './seen.ts';
import { createSockets } from './socket.ts';
import { createWebApi } from './web-api.ts';
import { userJson } from './wire.ts';
import { addressOf, type Channel, createWorld, kindOf, TEAM, type Traits, type User } from './world.ts';

/** A strict Slack on loopback, with one workspace that the app is installed in. */
export async function startSlack({ clock = systemClock }: { clock?: Clock } = {}) {
  const world = createWorld(clock);
  const http = await serve((exchange) => web.handle(exchange));
  world.url = http.url;
  const sockets = createSockets(world, http.server);
  const methods = createMethods(world, sockets);
  const web = createWebApi(world, methods);

  function addChannel(prefix: string, name: string, traits: Traits) {
    const channel: Channel = { ...traits, id: world.newId(prefix), name, messages: [] };
    world.channels.set(channel.id, channel);
    return addressOf(channel);
  }

  function changeChannel(at: Address, traits: Traits) {
    const channel = world.channelAt(at);
    const before = { ...channel, members: world.membersOf(channel) };
    Object.assign(channel, traits);
    const members = world.membersOf(channel);
    const tell = (type: string, fields: object = {}, subscription = type) =>
      !channel.withoutBot && sockets.emit(subscription, { type, channel: channel.id, ...fields });

    for (const user of members) if (!before.members.includes(user)) tell('member_joined_channel', { user });
    for (const user of before.members) if (!members.includes(user)) tell('member_left_channel', { user });
    if (channel.shared && !before.shared) tell('channel_shared');
    if (kindOf(channel) !== kindOf({ ...before, members: [] })) {
      const subtype = `channel_convert_to_${channel.private ? 'private' : 'public'}`;
      tell('message', { subtype, ts: world.newTs() }, `message.${kindOf(channel)}`);
    }
  }

  const platform = {
    env: { SLACK_BOT_TOKEN: world.botToken, SLACK_APP_TOKEN: world.appToken, SLACK_API_URL: `${http.url}/api/` },
    team: TEAM,
    addUser: (name: string, kind: User['kind'] = 'member') =>
      createPerson(world, sockets, methods, { id: world.newId('U'), name, kind }),
    // Private channels have ids that start with C too.
    addChannel: (name: string, traits: Traits = {}) => addChannel('C', name, traits),
    changeChannel,
    messages: (at: Address) =>
      world
        .channelAt(at)
        .messages.filter(({ thread }) => thread === at.thread)
        .map((message) => seen(world, message)),
    threads(at: Address) {
      const channel = world.channelAt(at);
      const roots = new Set(channel.messages.flatMap(({ thread }) => thread ?? []));
      return [...roots].sort().map((thread) => addressOf(channel, thread));
    },
    fail: web.fail,
    hold: web.hold,
    dropSocket: sockets.drop,
    violations: world.violations,
    async close() {
      sockets.close();
      await http.close();
    },
  } satisfies FakePlatform;

  return {
    ...platform,
    botId: world.bot.id,
    /** The latest Web API calls, oldest first. */
    calls: web.calls,
    /** What the app was granted. Delete one to plant a fault. */
    scopes: world.scopes,
    /** Set `signIn` to have file addresses answer 200 with a sign-in page. */
    downloads: web.downloads,
    openSockets: sockets.count,
    silenceSocket: sockets.silence,
    refreshSocket: sockets.refresh,
    inviteBot: ({ channel }: Address) =>
      sockets.emit('member_joined_channel', { type: 'member_joined_channel', channel, user: world.bot.id }),
    revokeToken() {
      world.botToken = 'xoxb-another';
    },
    /** A DM between people, which no app can see. */
    addPeoplesDm: () => addChannel('D', 'directmessage', { private: true, withoutBot: true }),
    removeChannel: ({ channel }: Address) => void world.channels.delete(channel),
    /** Deactivates their account. */
    async removeUser({ id }: { id: string }) {
      const user = Object.assign(world.users.get(id) ?? world.bot, { deleted: true });
      await sockets.emit('user_change', { type: 'user_change', user: userJson(user) });
    },
    async changeUser({ id }: { id: string }, kind: User['kind']) {
      const user = Object.assign(world.users.get(id) ?? world.bot, { kind });
      await sockets.emit('user_change', { type: 'user_change', user: userJson(user) });
    },
  };
}
