import { FootnoteError } from '../core/errors.ts';
import type { Address, Place } from '../core/place.ts';
import type { Store } from '../store/store.ts';
import { type AccessRules, accessRules } from './access-rules.ts';
import type { Adapter, Member, Mention } from './adapter.ts';

export interface Gate {
  adapter: Adapter;
  store: Store;
  /** The ids of the teams to serve, in place of the platform's home teams. */
  teams?: string[];
}

/** Its message says why, and how that can be changed. */
export class Refused extends FootnoteError {}

type Verdict = 'inside' | 'outside' | Refused;

const NOT_A_MEMBER =
  'I answer DMs only from members of the servers that I serve. An admin there can change that with /footnote access allow outsiders.';

/**
 * Lets a person use the bot in a place, or throws: `Refused`, or another error when something could not be looked up.
 * Work for them must go by the place that is returned, which has `outsiders` set unless they are a full member.
 */
export async function admit(gate: Gate, person: string, place: Place): Promise<Place> {
  const closed = place.audience.kind === 'direct' ? undefined : await channelRefusal(gate, place);
  if (closed) throw closed;
  return admitAnywhere(gate, person, place);
}

/** The same without the limits on channels, so that an admin can lift those from anywhere. */
export async function admitAnywhere(gate: Gate, person: string, place: Place): Promise<Place> {
  const verdicts = await Promise.all((await teamsOf(gate, place)).map((team) => judge(gate, person, team)));
  if (verdicts.includes('inside')) return place;
  if (verdicts.includes('outside')) return { ...place, audience: { ...place.audience, outsiders: true } };
  throw verdicts[0] ?? new Refused(NOT_A_MEMBER);
}

/** Whether anyone at all is served in a channel. */
export async function servesIn(gate: Gate, at: Address): Promise<boolean> {
  return at.team !== undefined && (await serves(gate, at.team)) && !(await channelRefusal(gate, at));
}

async function serves({ adapter, teams }: Gate, team: string): Promise<boolean> {
  return teams ? teams.includes(team) : lookedUp(adapter.isHome(team));
}

/** A Discord DM belongs to no team, so any home team may vouch for its author. */
async function teamsOf(gate: Gate, { team, platform }: Place): Promise<string[]> {
  if (!team) {
    const all = await lookedUp(gate.adapter.teams());
    const served = await Promise.all(all.map((each) => serves(gate, each)));
    return all.filter((_, index) => served[index]);
  }
  if (await serves(gate, team)) return [team];
  throw new Refused(
    `I am not set up to serve this ${platform === 'slack' ? 'workspace' : 'server'}. Whoever runs me can add its id, ${team}, to FOOTNOTE_TEAMS.`,
  );
}

async function channelRefusal({ adapter, store }: Gate, at: Address): Promise<Refused | undefined> {
  if (!at.team) return;
  const rules = await accessRules(store, at.team);
  if (![...rules.only, ...rules.blocked].some(({ kind }) => kind === 'channel')) return;
  if (!shutsOut(rules, 'channel', await lookedUp(adapter.channelOf(at)))) return;
  return new Refused(
    'An admin has switched me off in this channel. Ask me in a DM, or ask an admin for /footnote access allow #channel.',
  );
}

async function judge({ adapter, store }: Gate, person: string, team: string): Promise<Verdict> {
  const [member, rules] = await Promise.all([lookedUp(adapter.describeUser(person, team)), accessRules(store, team)]);
  const { standing, roles } = member;
  if (standing === 'admin') return 'inside';
  if (shutsOut(rules, 'user', person)) {
    return new Refused(`An admin has limited who may use me. Ask one for ${allowing(member)}.`);
  }
  if (standing === 'member') return !rules.memberRole || roles?.includes(rules.memberRole) ? 'inside' : 'outside';

  const group = `${standing}s` as const;
  if (rules[group] || rules.allowed.some(({ id }) => id === person)) return 'outside';
  return new Refused(
    `I answer only the team's full members, and not ${group}. An admin can change that with /footnote access allow ${group}, or ${allowing(member)}.`,
  );
}

function shutsOut({ blocked, only }: AccessRules, kind: Mention['kind'], id: string): boolean {
  const isNamed = (mention: Mention): boolean => mention.id === id;
  return blocked.some(isNamed) || (only.some((mention) => mention.kind === kind) && !only.some(isNamed));
}

function allowing({ name }: Member): string {
  return `/footnote access allow @${name}`;
}

function lookedUp<T>(answer: Promise<T>): Promise<T> {
  return answer.catch((error: unknown) => {
    const cause = error instanceof FootnoteError ? error.message : 'Please ask again.';
    throw new Refused(`I could not check whether you may use me here. ${cause}`);
  });
}
