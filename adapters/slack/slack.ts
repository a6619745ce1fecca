import type { Clock } from '../../src/core/clock.ts';
import type { Api, SlackSettings } from './api.ts';
import type { Directory } from './directory.ts';
import type { Recent } from './recent.ts';

/** What the adapter's operations share. */
export interface Slack {
  settings: SlackSettings;
  api: Api;
  clock: Clock;
  directory: Directory;
  team: string;
  /** The bot's user id. */
  me: string;
  /** The commands that this process heard and has not yet tried to open a thread for. */
  newCommands: Recent<true>;
  /** The key of each file that this process uploaded, by the file's id. */
  fileKeys: Recent<string>;
}
