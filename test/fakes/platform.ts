import type { Address } from '../../src/core/place.ts';
import type { NamedFile } from '../../src/core/request.ts';

/** The controls that the Slack and Discord fakes share, so that one test reads the same on both. */
export interface FakePlatform {
  /** The settings that point Footnote at this fake. */
  env: Record<string, string>;
  team: string;
  /** People and channels may be added before or after the bot connects. */
  addUser(name: string, kind?: 'admin' | 'member' | 'guest' | 'outsider' | 'bot'): FakeUser;
  addChannel(name: string, traits?: ChannelTraits): Address;
  changeChannel(channel: Address, traits: ChannelTraits): void;
  /** What a reader sees there now, oldest first. A thread's list leaves out the message it hangs from. */
  messages(at: Address): Seen[];
  /** The threads of a channel, oldest first. */
  threads(channel: Address): Address[];
  /** Makes the next calls of one kind go wrong. With `lost` and `5xx-after`, the platform did take the call. */
  fail(call: 'post' | 'edit' | 'upload' | 'read' | 'describe', how: Fault, times?: number): void;
  /** Holds back calls of one kind, before they take effect, until the returned function is called. */
  hold(call: 'post' | 'edit' | 'upload'): () => void;
  dropSocket(): void;
  /** Each limit or rule of the platform that the bot broke. */
  violations: string[];
  close(): Promise<void>;
}

export type Fault = 'lost' | '5xx-after' | '5xx' | '429';

export interface ChannelTraits {
  private?: boolean;
  /** Slack only: the channel is shared with another organisation. */
  shared?: boolean;
  /** Who is in it, beside the bot. Without a list, every full member is. */
  members?: FakeUser[];
  botMayNot?: ('post' | 'attach' | 'thread')[];
}

export interface FakeUser {
  id: string;
  name: string;
  /** Their DM with the bot. */
  dm: Address;
  /**
   * `research` is `/research`, and any other name `/footnote NAME`. Resolves on the acknowledgement.
   * `text` is the command's free text.
   */
  command(at: Address, name: string, text?: string, options?: Record<string, string>): Promise<void>;
  mention(at: Address, text: string, files?: NamedFile[]): Promise<Sent>;
  /** A message with no mention. At `dm`, it is a direct message. */
  say(at: Address, text: string, files?: NamedFile[]): Promise<Sent>;
  /** "Ask Footnote" in a message's menu. */
  askAbout(message: Sent): Promise<void>;
  click(message: Seen, label: string): Promise<void>;
  /** What the bot showed to them alone outside their DM. */
  privateReplies(): Seen[];
}

export interface Sent {
  id: string;
  /** The thread that it is in, or else the one that hangs, or would hang, from it. Saying something there opens it. */
  thread: Address;
  /** The same message comes again, in each way that the platform has: a retry, a second event type, an edit. */
  redeliver(): Promise<void>;
}

export interface Seen {
  id: string;
  at: Address;
  fromBot: boolean;
  /** All its visible text, footer included. */
  text: string;
  /** Earlier versions of the text, oldest first. */
  history: string[];
  /** The user ids that it notified, or `everyone`. */
  pinged: string[];
  buttons: string[];
  files: NamedFile[];
}
