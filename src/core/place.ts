export type Platform = 'slack' | 'discord' | 'terminal';

/** Where a message lives. Plain JSON, so that any process can reply to it. */
export interface Address {
  platform: Platform;
  /** A Slack workspace or a Discord server. A Discord DM has none. */
  team?: string;
  /** A private thread counts as a channel of its own, so its id goes here. */
  channel: string;
  thread?: string;
}

/** Who can read what is said at an address. */
export interface Audience {
  /** `direct` is one person's DM with Footnote. `unknown` means that the platform would not say. */
  kind: 'direct' | 'private' | 'public' | 'unknown';
  /** Whether guests, or people from outside the team, can read it. */
  outsiders: boolean;
  /**
   * Discord only, where "public" is relative: the role and member ids that can view the channel, and those that are
   * shut out of it. The id of `@everyone` is the server's own. A denial with exceptions reads `ID unless ID…`; compare
   * entries whole. All who see A see B when B allows `@everyone` or all that A allows, and A has each of B's denials.
   */
  viewers?: { allowed: string[]; denied: string[] };
}

export interface Place extends Address {
  audience: Audience;
}

export const unknownAudience: Audience = { kind: 'unknown', outsiders: true };

/** One key for each thread, and one for a whole DM or channel. */
export function conversationKey({ platform, team, channel, thread }: Address): string {
  return [platform, team ?? '', channel, thread ?? ''].join(':');
}
