import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { setUp } from '../fakes/discord/harness.ts';

describe('who can see', () => {
  const seesAll = (here, there, team) =>
    (there.allowed.includes(team) || here.allowed.every((id) => there.allowed.includes(id))) &&
    there.denied.every((id) => here.denied.includes(id));

  it('gives channels of a gated server one audience, and a private thread a narrower one', async () => {
    const { fake, general, adapter, worker } = await setUp();
    const role = fake.addRole('Verified', ['view']);
    fake.gate();
    const gated = { kind: 'private', outsiders: false, viewers: { allowed: [role], denied: [] } };
    await expect.poll(() => adapter.describePlace(general)).toEqual(gated);
    const { viewers } = await worker.describePlace(fake.addPrivateThread(general));
    expect([seesAll(viewers, gated.viewers, fake.team), seesAll(gated.viewers, viewers, fake.team)]).toEqual([
      true,
      false,
    ]);
  });

  it('knows that only those who were added can read a private thread', async () => {
    const { fake, ana, ben, general, worker } = await setUp();
    const thread = fake.addPrivateThread(general, [ana]);
    expect([await worker.canRead(ana.id, thread), await worker.canRead(ben.id, thread)]).toEqual([true, false]);
  });

  it('does not describe a channel that is hidden from it', async () => {
    const { fake, general, adapter, worker } = await setUp();
    fake.changeChannel(general, { overwrites: { [fake.team]: { deny: ['view'] } } });
    await expect.poll(async () => (await adapter.describePlace(general)).kind).toBe('unknown');
    expect((await worker.describePlace(general)).kind).toBe('unknown');
  });

  it('judges standing in each server apart', async () => {
    const { fake, ana, ben, worker } = await setUp();
    const other = fake.addServer('Hooli');
    other.join(ana);
    other.addRole('Boss', ['administrator'], [ana]);
    const standing = async (user, { team }) => (await worker.describeUser(user.id, team)).standing;
    expect([await standing(ana, fake), await standing(ana, other), await standing(ben, other)]).toEqual([
      'member',
      'admin',
      'outsider',
    ]);
  });

  it('never lets a comparison of viewers overlook someone', async () => {
    const { fake, ana, general, adapter, hear } = await setUp();
    const people = Array.from({ length: 8 }, (_, n) => fake.addUser(`user${n}`, 'outsider'));
    const rule = fc.constantFrom({}, {}, { allow: ['view'] }, { deny: ['view'] });
    const channel = fc.tuple(rule, rule, rule, rule, rule);
    const servers = fc.tuple(fc.boolean(), fc.tuple(fc.boolean(), fc.boolean(), fc.boolean()));

    for (const [seed, [gated, views]] of fc.sample(servers, { seed: 1, numRuns: 8 }).entries()) {
      const server = fake.addServer('Random');
      for (const person of people) server.join(person);
      if (gated) server.gate();
      const holders = (bit) => people.filter((_, n) => n & (1 << bit));
      const roles = views.map((view, bit) => server.addRole('Role', view ? ['view'] : [], holders(bit)));
      const ids = [server.team, ...roles, people[3].id];
      const channels = fc.sample(channel, { seed, numRuns: 40 }).map((rules) => {
        const overwrites = Object.fromEntries(ids.map((id, n) => [id, rules[n]]));
        return server.addChannel('c', { overwrites: { ...overwrites, [fake.botId]: { allow: ['view'] } } });
      });
      // Events come in order, so by now the bot has heard of every channel.
      await hear(ana.mention(general, 'hi'));
      const places = [];
      for (const at of channels) {
        places.push({ ...(await adapter.describePlace(at)), who: people.filter((person) => fake.canView(person, at)) });
      }
      const leaks = places.flatMap((here) =>
        places
          .filter((there) => there.kind === 'public' || seesAll(here.viewers, there.viewers, server.team))
          .filter((there) => here.who.some((person) => !there.who.includes(person))),
      );
      expect(leaks).toEqual([]);
    }
  });
});
