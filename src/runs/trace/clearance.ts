import type { Member } from '../../chat/adapter.ts';
import type { Audience } from '../../core/place.ts';
import type { Run } from '../run.ts';

/**
 * How much of a run a reader may see, from most to least.
 *
 * - `asker`: all of it.
 * - `operator`: all but remembered facts, and what may repeat one.
 * - `colleague`: the plan, pages, knowledge files and the question's own files.
 * - `visitor`: only what the thread shows.
 */
export type Clearance = 'asker' | 'operator' | 'colleague' | 'visitor';

/** For someone who can see the run's thread, whose audience is `today`. */
export function clearanceInChat({ request, place }: Run, reader: Member, today: Audience): Clearance {
  // A Discord DM has no server in which its owner could have a standing.
  const isInside = !today.outsiders && (today.kind === 'direct' || ['admin', 'member'].includes(reader.standing));
  // A run that was made in front of guests drew on nothing that is kept from them.
  if (!isInside && !place.audience.outsiders) return 'visitor';
  return reader.id === request.author.id ? 'asker' : 'colleague';
}

export function clearanceAtTheMachine({ place }: Run): Clearance {
  return place.platform === 'terminal' ? 'asker' : 'operator';
}
