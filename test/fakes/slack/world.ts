import { slackManifest } from '../../../adapters/slack/manifest.ts';
import { type Clock, systemClock } from '../../../src/core/clock.ts';
import type { Address } from '../../../src/core/place.ts';
import type { NamedFile } from '../../../src/core/request.ts';
import type { ChannelTraits, FakePlatform } from '../platform.ts';

export const TEAM = 'T0INITECH';

export interface User {
  id: string;
  name: string;
  kind: NonNullable<Parameters<FakePlatform['addUser']>[1]>;
  deleted?: boolean;
}

export interface Traits extends ChannelTraits {
  /** The bot was never invited. */
  withoutBot?: boolean;
}

export interface Channel extends Traits {
  id: string;
  name: string;
  /** Set for a DM: who it is with. */
  partner?: User;
  messages: Stored[];
}

export interface File extends NamedFile {
  id: string;
  /** The address of a file that lives outside Slack. */
  external?: string;
}

export interface Stored {
  channel: Channel;
  ts: string;
  thread?: string;
  author: User;
  text: string;
  blocks?: object[];
  /** More fields of its JSON, such as `attachments`. */
  extra?: object;
  files: File[];
  history: string[];
  pinged: string[];
}

/** Thrown by a method to answer `{ ok: false }`. */
export class Refused extends Error {
  readonly fields: object;

  constructor(code: string, fields = {}) {
    super(code);
    this.fields = fields;
  }
}

export type World = ReturnType<typeof createWorld>;

export function createWorld(clock: Clock) {
  const { oauth_config, settings } = JSON.parse(JSON.stringify(slackManifest([])));
  const bot: User = { id: 'U0FOOTNOTE', name: 'footnote', kind: 'bot' };
  const users = new Map([[bot.id, bot]]);
  const channels = new Map<string, Channel>();
  const started = Date.now();
  let serial = 0;
  let lastMicros = 0;

  const world = {
    clock,
    /** The time for rate limits. A bot that does not share the injected clock waits in real time, so both count. */
    pace: () => clock.now() + (clock === systemClock ? 0 : Date.now() - started),
    url: '',
    botToken: 'xoxb-fake-bot-token',
    appToken: 'xapp-fake-app-token',
    bot,
    users,
    channels,
    files: new Map<string, File>(),
    /** What only one person was shown, by their id. */
    whispers: new Map<string, Stored[]>(),
    /** The app is installed from Footnote's own manifest, and gets nothing that the manifest does not ask for. */
    scopes: new Set<string>(oauth_config.scopes.bot),
    events: new Set<string>(settings.event_subscriptions.bot_events),
    violations: [] as string[],

    newId: (prefix: string) => `${prefix}${String(++serial).padStart(8, '0')}`,
    newTs() {
      lastMicros = Math.max(lastMicros + 1, Math.floor(clock.now()) * 1000);
      return String(lastMicros).replace(/\d{6}$/, '.$&');
    },
    /** Refuses a call that a correct bot never makes. */
    violate(code: string, why: string): never {
      world.violations.push(why);
      throw new Refused(code);
    },
    channelAt({ channel }: Address) {
      const found = channels.get(channel);
      if (!found) throw new Error(`The test names a channel that it never added: ${channel}`);
      return found;
    },
    membersOf({ members, withoutBot, partner }: Channel) {
      const everyone = () => [...users.values()].filter(({ kind }) => kind === 'member' || kind === 'admin');
      const people = partner ? [partner] : (members ?? everyone());
      return [...(withoutBot ? [] : [bot.id]), ...people.map(({ id }) => id)];
    },
    add(channel: Channel, author: User, content: Partial<Stored>) {
      const message = world.draft(channel, author, content);
      channel.messages.push(message);
      return message;
    },
    draft(channel: Channel, author: User, content: Partial<Stored>): Stored {
      return { channel, author, ts: world.newTs(), text: '', files: [], history: [], pinged: [], ...content };
    },
    addFile(file: Omit<File, 'id'>) {
      const stored = { ...file, id: world.newId('F') };
      world.files.set(stored.id, stored);
      return stored;
    },
  };
  return world;
}

export function addressOf({ id }: Channel, thread?: string): Address {
  return { platform: 'slack', team: TEAM, channel: id, ...(thread && { thread }) };
}

/** The word that scopes and events use for this kind of conversation. */
export function kindOf(channel: Channel) {
  return channel.partner ? 'im' : channel.private ? 'groups' : 'channels';
}
