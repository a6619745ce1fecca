import type { Message } from '../chat/adapter.ts';
import type { Task } from './run.ts';

/** What a command wants done. Commands return data, and call no platform. */
export type Outcome =
  | { kind: 'run'; task: Task }
  /** A reply to a slash command or a click is always private. One to a message is public unless marked. */
  | { kind: 'reply'; message: Message; private?: boolean };
