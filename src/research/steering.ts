import type { RunContext } from '../core/run-context.ts';
import type { Brief } from './brief.ts';

/** The brief as it stood at one moment of the run. */
export interface Heard extends Omit<Brief, 'steering'> {
  /** What the asker had added by then. */
  said: string[];
  /** The part of it that came since the moment before. */
  news: string[];
}

/** Without a `moment`, nothing new is taken in. */
export type Hear = (moment?: string) => Promise<Heard>;

/** What was heard at each moment is saved, so a replay takes the same turns and forgets nothing that was said. */
export function listen({ steering, ...brief }: Brief, run: RunContext): Hear {
  let said: string[] = [];
  return async (moment) => {
    const before = said;
    if (steering && moment)
      said = await run.step(`steering:${moment}`, async () => [...new Set([...before, ...steering()])]);
    return { ...brief, said, news: said.slice(before.length) };
  };
}
