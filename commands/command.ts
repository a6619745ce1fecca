import type { Button, LookUp } from '../src/chat/adapter.ts';
import type { Request } from '../src/core/request.ts';
import type { Viewpoint } from '../src/memory/viewpoint.ts';
import { viewpointOf } from '../src/runs/open-memory.ts';
import type { Outcome } from '../src/runs/outcome.ts';
import type { Services } from '../src/runs/services.ts';
import type { CommandSpec } from './spec.ts';

export interface Context {
  request: Request;
  services: Services;
  /** Questions to the platform. Whatever is to be said or done there goes in the outcome. */
  lookUp: LookUp;
}

export interface Invocation extends Context {
  /** The free text, without the options. */
  text: string;
  options: Partial<Record<string, string>>;
  /** All the commands, for help. */
  registry: CommandSpec[];
}

export interface Command extends CommandSpec {
  /** A mention that is just its name runs it, since Slack has no slash commands in threads. */
  byMention?: boolean;
  /** A FootnoteError that it throws is shown to the asker. */
  run(invocation: Invocation): Outcome | Promise<Outcome>;
}

/** What a button does. Its action is its name in the registry, a colon, and the argument. */
export type Click = (argument: string, context: Context) => Outcome | Promise<Outcome>;

export function reply(text: string): Outcome {
  return { kind: 'reply', message: { text } };
}

export function replyPrivately(text: string, buttons?: Button[]): Outcome {
  return { kind: 'reply', private: true, message: { text, buttons } };
}

export function viewOf({ request, services, lookUp }: Context): Promise<Viewpoint> {
  return viewpointOf(request, services, lookUp);
}
