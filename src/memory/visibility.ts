import { type Address, type Audience, conversationKey, type Place } from '../core/place.ts';
import type { Person } from '../core/request.ts';

/** Who said something, where, and for whom. */
export interface Provenance {
  /** `place` is for what nobody chose to share or to keep: an exchange, a summary, a past report. */
  scope: 'personal' | 'channel' | 'team' | 'place';
  author: Person;
  /** With the audience that it had then. */
  place: Place;
  /** It was a slash command, which nobody else in the channel saw. */
  unseen?: boolean;
  /** The owner of a personal fact has let it be used when they ask in channels. */
  inChannels?: boolean;
  /** What an answer was made from. It travels no further than any of these. */
  drewOn?: Provenance[];
}

/** Where a record would be used, and for whom. */
export interface Occasion {
  /** With today's audience. */
  place: Place;
  /** The id of the person who asks. */
  asker: string;
  /** The Discord role that an admin has named as the mark of a member. */
  memberRole?: string;
  /** Today's audience of another place. Nothing leaves a place for which there is none. */
  audienceOf(there: Place): Audience | undefined;
}

/** The one rule for all that Footnote remembers. */
export function mayUse(record: Provenance, occasion: Occasion): boolean {
  // An answer stands in its own thread for all its readers to see, whatever it was made from.
  if (record.scope === 'place' && conversationKey(record.place) === conversationKey(occasion.place)) return true;
  return reaches(record, occasion) && (record.drewOn ?? []).every((source) => reaches(source, occasion));
}

export function channelKey({ platform, team, channel }: Address): string {
  return conversationKey({ platform, team, channel });
}

function reaches({ scope, author, place: there, unseen, inChannels }: Provenance, occasion: Occasion): boolean {
  const here = occasion.place;
  if (there.platform !== here.platform) return false;
  if (scope === 'personal') {
    if (author.id !== occasion.asker) return false;
    // A Discord DM has no team, and is the same DM for all of a person's servers.
    const isSameTeam = !there.team || !here.team || there.team === here.team;
    if (here.audience.kind === 'direct') return isSameTeam;
    if (inChannels && isSameTeam && isForMembers(occasion)) return true;
    if (unseen) return false;
  }
  if (there.team !== here.team) return false;
  // The guests of a channel never saw a command that was typed there.
  if (there.channel === here.channel) return !(scope === 'team' && unseen && hasOutsiders(here.audience));
  if (scope === 'channel' || !here.team || hasOutsiders(here.audience)) return false;
  if (scope === 'team' && isForMembers(occasion)) return true;
  return isOpenTo(there.audience, here) && isOpenTo(occasion.audienceOf(there), here);
}

function hasOutsiders({ kind, outsiders }: Audience): boolean {
  return outsiders || kind === 'unknown';
}

function isForMembers({ place: { audience, team }, memberRole }: Occasion): boolean {
  if (hasOutsiders(audience)) return false;
  if (!memberRole || memberRole === team || !audience.viewers) return true;
  return audience.viewers.allowed.every((id) => id === memberRole);
}

/** Whether everyone who can read `here` can read a place with that audience. */
function isOpenTo(there: Audience | undefined, { audience: { viewers }, team = '' }: Place): boolean {
  if (!there?.viewers || !viewers) return there?.kind === 'public';
  const { allowed, denied } = there.viewers;
  const areLetIn = allowed.includes(team) || viewers.allowed.every((id) => allowed.includes(id));
  return areLetIn && denied.every((denial) => viewers.denied.includes(denial));
}
