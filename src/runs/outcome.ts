import type { Message } from '../chat/adapter.ts';
import type { NamedFile } from '../core/request.ts';
import type { Attachments } from './attachments.ts';
import type { Run, Task } from './run.ts';

/** What a command wants done. Commands return data, and call no platform. */
export type Outcome =
  /** With `after`, it runs in that run's thread. With `again` too, it gets that run's files and message. */
  | { kind: 'run'; task: Task; after?: Run; again?: boolean }
  /** A reply to a slash command or a click is always private. One to a message is public unless marked. */
  | { kind: 'reply'; message: Message; private?: boolean; file?: NamedFile }
  /** Adds files to a run's thread, once for each `key`. */
  | { kind: 'attach'; to: Run; key: string; attachments: Attachments }
  /** Stops one run, or the asker's runs in this conversation. */
  | { kind: 'stop'; run?: Run };
