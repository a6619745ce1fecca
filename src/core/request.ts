import type { Place } from './place.ts';

export interface Person {
  id: string;
  name: string;
}

/** A file on a platform, not yet downloaded. */
export interface Attachment {
  /** Whatever its adapter needs to download it again after a restart. Signed addresses expire, so not one of those. */
  id: string;
  name: string;
  size: number;
  contentType?: string;
}

export interface NamedFile {
  name: string;
  bytes: Uint8Array;
  contentType?: string;
}

/** Something that a person or an app said, with names and real addresses in place of the platform's markup. */
export interface Said {
  id: string;
  author: Person;
  text: string;
  files: Attachment[];
}

/** What someone asked of Footnote. Its `id` is the identity of the message, the same however often it is delivered. */
export interface Request extends Said {
  place: Place;
  /** The message that was replied to, or whose menu was used. */
  about?: Said;
  /** The adapter's short-lived handle for answering a command or a click. */
  replyHandle?: string;
}
