import { access } from './access.ts';
import type { Click, Command } from './command.ts';
import { forget, forgetById } from './forget.ts';
import { help } from './help.ts';
import { memory, memoryButtons } from './memory.ts';
import { offer } from './offers.ts';
import { prefs } from './prefs.ts';
import { remember, share } from './remember.ts';
import { research } from './research.ts';
import { reset } from './reset.ts';
import { runButtons } from './run-buttons.ts';
import { stop } from './stop.ts';
import { trace } from './trace.ts';
import { usage } from './usage.ts';
import { watch } from './watch.ts';
import { watchButtons, watches } from './watches.ts';

/** Feeds the Slack manifest, Discord's registration, the parser and the help text. */
export const registry: Command[] = [
  research,
  remember,
  memory,
  forget,
  prefs,
  watch,
  watches,
  stop,
  reset,
  usage,
  access,
  help,
];

export const buttons = new Map<string, Click>(
  Object.entries({ ...runButtons, ...memoryButtons, ...watchButtons, share, forget: forgetById, offer, trace }),
);
