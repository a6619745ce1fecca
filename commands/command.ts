import type { Request } from '../src/core/request.ts';
import type { Outcome } from '../src/runs/outcome.ts';
import type { Services } from '../src/runs/services.ts';
import type { CommandSpec } from './spec.ts';

export interface Invocation {
  request: Request;
  /** The free text, without the options. */
  text: string;
  options: Partial<Record<string, string>>;
  services: Services;
  /** All the commands, for help. */
  registry: CommandSpec[];
}

export interface Command extends CommandSpec {
  /** A mention that is just its name runs it, since Slack has no slash commands in threads. */
  byMention?: boolean;
  /** A FootnoteError that it throws is shown to the asker. */
  run(invocation: Invocation): Outcome | Promise<Outcome>;
}
