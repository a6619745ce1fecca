import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { changeAccessRules } from '../../src/chat/access-rules.ts';
import { MINUTE } from '../../src/core/clock.ts';
import { call, lastResult } from '../fakes/agent.ts';
import { PLATFORMS } from '../setup-team.ts';
import { oracle } from './oracle.ts';
import { setUpMemory } from './setup.ts';

const WORDS =
  'aardvark buffalo caribou dugong echidna flamingo gazelle hedgehog iguana jackal koala lemur meerkat narwhal'.split(
    ' ',
  );
const wordsIn = (text: string) => WORDS.filter((word) => text.includes(word));

/** Channels of each kind. The last but one turns private half-way. */
async function slackRooms({ fake, ana, ben, general, services }) {
  const guest = fake.addUser('gus', 'guest');
  await changeAccessRules(services().store, fake.team, (rules) => ({ ...rules, guests: true }));
  const room = (at, traits, people = [ana, ben]) => ({ id: at.channel, at, team: fake.team, people, ...traits });
  const rooms = [
    room(general, { open: true }),
    room(fake.addChannel('board', { private: true }), {}),
    room(fake.addChannel('guests', { members: [ana, ben, guest] }), { open: true, outside: true }, [ana, ben, guest]),
    room(fake.addChannel('shared', { shared: true }), { open: true, outside: true }),
    room(fake.addChannel('turning'), { open: true }),
    ...[ana, ben, guest].map((user) => room(user.dm, { direct: true, outside: user === guest }, [user])),
  ];
  return { rooms, turn: () => [fake.changeChannel(rooms[4].at, { private: true }), { open: false }][1], guest };
}

async function discordRooms({ fake, ana, ben, general }, isGated: boolean) {
  fake.addRole('Verified', ['view'], [ana, ben]);
  const staff = fake.addRole('Staff', ['view'], [ana, ben]);
  if (isGated) fake.gate();
  const other = fake.addServer('Globex');
  for (const user of [ana, ben]) other.join(user);
  const only = (role) => ({
    overwrites: { [fake.team]: { deny: ['view'] }, [role]: { allow: ['view'] }, [fake.botRole]: { allow: ['view'] } },
  });
  const room = (at, readers?) => ({ id: at.channel, at, team: at.team, people: [ana, ben], readers });
  const everyone = ['staff', 'verified', ...(isGated ? [] : ['newcomer'])];
  const rooms = [
    room(general, everyone),
    room(fake.addChannel('board', only(staff)), ['staff']),
    room(fake.addPrivateThread(general), ['invited']),
    room(other.addChannel('lobby'), ['stranger']),
    room(fake.addChannel('turning'), everyone),
    ...[ana, ben].map((user) => ({ ...room(user.dm), direct: true, people: [user] })),
  ];
  // Whoever is in the private thread can read its channel.
  everyone.push('invited');
  return {
    rooms,
    turn: () => [fake.changeChannel(rooms[4].at, only(fake.addRole('Few', [], [ana, ben]))), { readers: ['few'] }][1],
  };
}

const saying = fc.record({
  room: fc.nat(),
  person: fc.nat(),
  how: fc.constantFrom('command', 'command and button', 'channel', 'team', 'plain words', 'plain words'),
});

describe.each(PLATFORMS)('privacy on %s', (platform) => {
  it.each([1, 2])('gives the model all the facts that the rule allows, and no others (seed %i)', async (seed) => {
    const team = await setUpMemory(platform);
    const { groq, clock, type, press, play, ask } = team;
    const { rooms, turn, guest } = await (platform === 'slack' ? slackRooms(team) : discordRooms(team, seed === 2));

    const facts = [];
    for (const [n, { how, ...picks }] of fc.sample(saying, { seed, numRuns: WORDS.length }).entries()) {
      // The channel that will turn always hears something.
      const room = rooms[n === 0 ? 4 : picks.room % rooms.length];
      const user = room.people[picks.person % room.people.length];
      const text = `The mascot is the ${WORDS[n]}`;
      const mayShare = { channel: !room.direct, team: room.team && user !== guest }[how];
      const scope = mayShare ? how : 'personal';
      const unseen = n > 0 && how !== 'plain words';
      const fact = {
        word: WORDS[n],
        scope: unseen ? scope : 'personal',
        author: user.id,
        room,
        before: { ...room },
        unseen,
      };
      if (unseen) {
        const saved = await type(user, room.at, 'remember', text, mayShare ? { for: how } : {});
        if (how === 'command and button') await press(user, saved, 'Use when I ask in channels');
      } else {
        // The asker does not type the word, or the channel would have heard it.
        play(call('remember', { fact: text }));
        const answer = await ask(user, room.at, 'remember my pet');
        if (answer.buttons.includes('Save')) await press(user, answer, 'Save');
      }
      facts.push({ ...fact, inChannels: unseen && how === 'command and button' });
    }

    async function askEverywhere() {
      for (const room of rooms) {
        for (const user of room.people) {
          const before = groq.requests.length;
          // It blurts out all that it has been told, so that later threads could pass it on.
          play(
            call('recall', { query: 'mascot' }),
            (request) => `${wordsIn(request.prompt + lastResult(request)).join(' ')} and so on`,
          );
          const answer = await ask(user, room.at, 'who is the mascot?');
          const allowed = facts.filter((fact) => oracle(fact, room, user.id)).map(({ word }) => word);
          const prompts = groq.requests.slice(before).map(({ prompt }) => prompt);
          expect([room.at, user.name, wordsIn(prompts.join() + answer.text)]).toEqual([room.at, user.name, allowed]);
          // What stands in a thread is there for all its readers.
          if (room.direct) await type(user, room.at, 'reset');
          else if (room.at.thread) await ask(user, room.at, 'reset');
        }
      }
    }
    await askEverywhere();
    Object.assign(rooms[4], turn());
    clock.advance(MINUTE);
    await askEverywhere();
  });
});
