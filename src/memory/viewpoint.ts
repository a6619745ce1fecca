import type { Address, Audience, Place } from '../core/place.ts';
import type { Person } from '../core/request.ts';
import type { Store } from '../store/store.ts';
import { channelKey, mayUse, type Occasion, type Provenance } from './visibility.ts';

/** What the platform can tell of other places. Without it, nothing is used that was said in another channel. */
export interface Directory {
  describePlace?(at: Address): Promise<Audience>;
  link?(to: Address): string | undefined;
}

/** Who turns to memory, where and when. It comes from the platform's event, and never from a model. */
export interface Viewpoint extends Directory {
  store: Store;
  place: Place;
  asker: Person;
  memberRole?: string;
  now: number;
}

/** The rule as if no audience had changed. It narrows a search before `usable` asks the platform about what is left. */
export function seemsUsable(view: Viewpoint): (record: Provenance) => boolean {
  const occasion = occasionOf(view, ({ audience }) => audience);
  return (record) => mayUse(record, occasion);
}

/** The records that may be used here, given who can read their places today. */
export async function usable<T>(records: T[], provenanceOf: (record: T) => Provenance, view: Viewpoint): Promise<T[]> {
  const asked = new Map<string, Address>();
  const noting = occasionOf(view, ({ platform, team, channel, audience }) => {
    asked.set(channelKey({ platform, team, channel }), { platform, team, channel });
    return audience;
  });
  const likely = records.filter((record) => mayUse(provenanceOf(record), noting));
  const today = new Map(
    await Promise.all([...asked].map(async ([key, at]) => [key, await view.describePlace?.(at)] as const)),
  );
  const occasion = occasionOf(view, (at) => today.get(channelKey(at)));
  return likely.filter((record) => mayUse(provenanceOf(record), occasion));
}

function occasionOf({ place, asker, memberRole }: Viewpoint, audienceOf: Occasion['audienceOf']): Occasion {
  return { place, asker: asker.id, memberRole, audienceOf };
}
