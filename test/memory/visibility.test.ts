import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { mayUse } from '../../src/memory/visibility.ts';
import { oracle } from './oracle.ts';

const ROLES = ['member', 'staff', 'client'];
/** A Discord reader is the roles that they hold, and every mix of roles is somebody. */
const PEOPLE = ROLES.reduce<string[][]>((all, role) => all.flatMap((held) => [held, [...held, role]]), [[]]);

const shapes = {
  slack: fc.record({ open: fc.boolean(), outside: fc.boolean(), unknown: fc.constantFrom(false, false, false, true) }),
  discord: fc.record({
    allowed: fc.oneof(fc.constant(['everyone']), fc.subarray(ROLES, { minLength: 1 })),
    denied: fc.constantFrom([], [], ['muted'], ['private thread']),
    unknown: fc.constantFrom(false, false, false, true),
  }),
};

function roomOf(platform, id: number, shape, memberRole) {
  const direct = id === 0;
  const team = direct && platform === 'discord' ? undefined : id === 4 ? 'other' : 'home';
  const address = { platform, team, channel: `${id}` };
  if (direct)
    return {
      id,
      team,
      direct,
      readers: undefined,
      place: { ...address, audience: { kind: 'direct', outsiders: false } },
    };
  if (shape.unknown)
    return {
      id,
      team,
      unknown: true,
      readers: [],
      place: { ...address, audience: { kind: 'unknown', outsiders: true } },
    };
  if (platform === 'slack') {
    const audience = { kind: shape.open ? 'public' : 'private', outsiders: shape.outside };
    return { id, team, ...shape, place: { ...address, audience } };
  }
  const { allowed, denied } = shape;
  const letIn = PEOPLE.filter((held) => allowed.some((role) => role === 'everyone' || held.includes(role)));
  const marks = ['nothing', 'muted', 'private thread'].filter((mark) => !denied.includes(mark));
  const viewers = { allowed: allowed.map((role) => (role === 'everyone' ? team : role)), denied };
  return {
    id,
    team,
    readers: letIn.flatMap((held) => marks.map((mark) => `${held} ${mark}`)),
    forMembers: !memberRole || letIn.every((held) => held.includes(memberRole)),
    place: { ...address, audience: { kind: 'private', outsiders: false, viewers } },
  };
}

describe.each(['slack', 'discord'])('the visibility rule on %s', (platform) => {
  const shape = shapes[platform];
  const person = fc.constantFrom('ana', 'ben');
  const record = fc.record({
    scope: fc.constantFrom('personal', 'channel', 'team', 'place'),
    author: person,
    at: fc.nat(4),
    shapeThen: fc.option(shape),
    unseen: fc.boolean(),
    inChannels: fc.boolean(),
  });
  const situation = fc.record({
    today: fc.array(shape, { minLength: 5, maxLength: 5 }),
    records: fc.array(record, { minLength: 1, maxLength: 3 }),
    here: fc.nat(4),
    asker: person,
    memberRole: fc.constantFrom(undefined, 'member'),
  });

  it('allows just what the readers of each place allow, for a record and for all that it drew on', () => {
    const verdicts = new Set();
    const property = fc.property(situation, ({ today, records, here, asker, memberRole }) => {
      const rooms = today.map((each, id) => roomOf(platform, id, each, memberRole));
      const all = records
        .map((each) => ({
          ...each,
          room: rooms[each.at],
          before: roomOf(platform, each.at, each.shapeThen ?? today[each.at], memberRole),
        }))
        // A team fact needs a team.
        .map((each) => (each.scope === 'team' && !each.room.team ? { ...each, scope: 'personal' } : each));
      const [first, ...drewOn] = all.map((each) => ({
        ...each,
        author: { id: each.author, name: '' },
        place: each.before.place,
      }));
      const place = { ...rooms[here].place, thread: 'new' };
      const audienceOf = ({ channel }) => rooms[channel].place.audience;
      const verdict = mayUse({ ...first, drewOn }, { place, asker, memberRole, audienceOf });
      verdicts.add(verdict);
      return verdict === all.every((each) => oracle(each, rooms[here], asker));
    });
    fc.assert(property, { seed: 4, numRuns: 5000 });
    expect(verdicts.size).toBe(2);
  });
});
