import { FootnoteError } from '../core/errors.ts';
import type { Address, Audience, Place, Platform } from '../core/place.ts';
import type { Attachment, NamedFile, Person, Request, Said } from '../core/request.ts';

/** A person, a channel or a role that was picked from the platform's list while typing. */
export interface Mention {
  kind: 'user' | 'channel' | 'role';
  id: string;
  /** With its `@` or `#`. */
  label: string;
}

/** A slash command's text has names in place of mentions, and names are not unique. */
export interface CommandRequest extends Request {
  mentions?: Mention[];
}

export type Incoming =
  /** A slash command. Where the platform has no typed `options`, they are still words in the request's text. */
  | { kind: 'command'; request: CommandRequest; name: string; options?: Record<string, string> }
  /**
   * A person's message; those of bots never arrive. `to` is `bot` for a mention, a DM and "Ask Footnote", and `other`
   * when it mentions or replies to somebody else. Messages that are not for the bot arrive from threads only.
   * `withheld` is set when the platform hid its words, or those it replies to, and tells the author what to do.
   */
  | { kind: 'message'; request: Request; to: 'bot' | 'other' | 'anyone'; withheld?: string }
  | { kind: 'click'; request: Request; action: string };

export interface Button {
  label: string;
  /** Comes back in the click. At most 100 characters. */
  action: string;
  danger?: boolean;
}

export interface Message {
  /** Markdown within the adapter's limits. Whatever it holds, it pings nobody and unfurls nothing. */
  text: string;
  /** One line of small, plain text, at most 200 characters. */
  footer?: string;
  /** The id of the one person to ping. */
  notify?: string;
  /** At most 10. */
  buttons?: Button[];
}

/** A post or an upload under a key that stays the same on every attempt, by which `find` knows it again. */
export type Keyed<T> = T & { key: string };

export interface Limits {
  /** UTF-16 units of `Message.text`; room for the footer and the ping is already set aside. */
  messageLength: number;
  /** Top-level Markdown blocks in one message. */
  messageBlocks: number;
  tables: boolean;
  /** The least time between two edits of one message. */
  editIntervalMs: number;
  /** Edits of all messages together. */
  editsPerMinute: number;
}

export interface Member extends Person {
  standing: 'admin' | 'member' | 'guest' | 'outsider';
  /** An IANA name, where the platform knows it. */
  timeZone?: string;
  /** Discord: the ids of their roles. */
  roles?: string[];
}

export interface Thread {
  /** Oldest first, the message that the thread hangs from included. */
  messages: (Said & { ours: boolean })[];
  /** Set when the platform withheld messages: says what an admin can change. */
  withheld?: string;
}

/** A chat platform: events in, messages out, and no decisions. All but `listen` work over REST from any process. */
export interface Adapter {
  platform: Platform;
  limits: Limits;
  /**
   * Resolves once connected. Commands and clicks are acknowledged before `receive` hears of them.
   * `joined` hears of a channel that the bot was added to; for a Discord server, of the one to say hello in.
   */
  listen(receive: (incoming: Incoming) => Promise<void>, joined?: (at: Address) => void): Promise<void>;
  /** False while the socket is down or the token is refused. */
  connected(): boolean;
  close(): Promise<void>;

  /**
   * The place to answer a request in: a thread under its message, or under a new one that shows `title` when the
   * request is a command. In a thread or a DM, and where no thread can be made, it is the request's own place.
   * Asking twice opens one thread.
   */
  openThread(request: Request, title: string): Promise<Place>;
  /** Resolves to the message's id. */
  post(to: Address, message: Keyed<Message>): Promise<string>;
  upload(to: Address, file: Keyed<NamedFile>): Promise<string>;
  /** Looks for a post or an upload that was attempted at or after `since`, and whose outcome is unknown. */
  find(at: Address, sent: Keyed<Message | NamedFile>, since: number): Promise<string | undefined>;
  edit(at: Address, id: string, message: Message): Promise<void>;
  /** Answers so that only the request's author sees it, by DM where there is no other way. */
  replyPrivately(request: Request, message: Message, file?: NamedFile): Promise<void>;
  download(file: Attachment, signal: AbortSignal): Promise<Uint8Array>;
  /** The latest messages of a thread. Never throws: what cannot be read is `withheld`. */
  readThread(at: Address): Promise<Thread>;
  /** Never throws: the audience is then `unknown`. */
  describePlace(at: Address): Promise<Audience>;
  describeUser(id: string, team: string | undefined): Promise<Member>;
  /** Whether a person of the team can read a place today. */
  canRead(person: string, at: Address): Promise<boolean>;
  /** The workspaces or servers that the bot is in. */
  teams(): Promise<string[]>;
  /** Whether a team belongs to whoever set the bot up. */
  isHome(team: string): Promise<boolean>;
  /** The channel that an address lies in. For a private thread, that is not the address's own. */
  channelOf(at: Address): Promise<string>;
  /** The web address of a thread or channel. */
  link(to: Address): string | undefined;
}

/** Tells the operator of something to mend, in words that hold no secret. */
export type Warn = (message: string) => void;

/** What can be asked of a platform without doing anything there. */
export type LookUp = Pick<Adapter, 'readThread' | 'describePlace' | 'describeUser' | 'canRead' | 'link'>;

/** The platform refused, for the reason in the message; or the answer was lost, and the call may have worked. */
export class ChatError extends FootnoteError {
  readonly outcome: 'refused' | 'unknown';

  constructor(outcome: ChatError['outcome'], message: string) {
    super(message);
    this.outcome = outcome;
  }
}

export function isRefusal(error: unknown): error is ChatError {
  return error instanceof ChatError && error.outcome === 'refused';
}

export function isUnknown(error: unknown): error is ChatError {
  return error instanceof ChatError && error.outcome === 'unknown';
}
