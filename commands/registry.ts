import type { Command } from './command.ts';
import { help } from './help.ts';
import { research } from './research.ts';

/** Feeds the Slack manifest, Discord's registration, the parser and the help text. */
export const registry: Command[] = [research, help];
