import type { Address } from '../../src/core/place.ts';
import { call } from '../../test/fakes/agent.ts';
import { analyst, passagesIn } from '../../test/fakes/analyst.ts';
import type { FakePlatform, FakeUser, Seen } from '../../test/fakes/platform.ts';

/** A request, and the way to the thread that it is answered in. */
export interface Asked {
  fake: FakePlatform;
  person: FakeUser;
  thread(): Address | undefined;
  /** The platform told the person that the bot did not respond. */
  isUnheard?: boolean;
}

/** Numbers in [0, 1), the same on every run. */
export function seeded(seed: number): () => number {
  let state = seed;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}

export const script = analyst({
  agent({ messages, prompt }) {
    const last = messages.at(-1);
    if (last?.role === 'tool') {
      const passage = passagesIn(last.content).find(({ text }) => text.startsWith('Heat pump sales'));
      return passage ? `${passage.text.split('. ')[0]} [${passage.number}].` : 'I found nothing.';
    }
    const query = [...prompt.matchAll(/look up (.*)/g)].at(-1)?.[1];
    return query && last?.content.includes(query) ? call('web_search', { queries: [query] }) : 'Hello.';
  },
});

/** Half of the people and channels, on one platform. `acknowledged` times an action up to its acknowledgement. */
export function populate(fake: FakePlatform, acknowledged: (action: Promise<unknown>, isCommand: boolean) => unknown) {
  const people = Array.from({ length: 25 }, (_, index) => fake.addUser(`person${index}`));
  const channels = Array.from({ length: 10 }, (_, index) => fake.addChannel(`channel${index}`));
  const random = seeded(7);
  const pick = <T>(items: T[]): T => items[Math.floor(random() * items.length)];
  /** The latest mention that nobody has followed up. */
  let open: Asked | undefined;

  function mention(number: number, person: FakeUser, at: Address, text: string): Asked {
    let thread: Address | undefined;
    const sending = person.mention(at, text).then((sent) => {
      thread = sent.thread;
      if (number % 7 === 0) void sent.redeliver();
    });
    acknowledged(sending, false);
    return { fake, person, thread: () => thread };
  }

  function research(number: number, person: FakeUser, depth: string): Asked {
    const channel = pick(channels);
    const question = `heat pump sales in Europe, case ${number}?`;
    const hangsFrom = (title: Seen, { thread = '' }: Address): boolean =>
      title.text.includes(question) && title.id.endsWith(thread);
    let thread: Address | undefined;
    const asked: Asked = {
      fake,
      person,
      thread() {
        const titles = thread ? [] : fake.messages(channel);
        thread ??= fake.threads(channel).find((at) => titles.some((title) => hangsFrom(title, at)));
        return thread;
      },
    };
    const sending = person.command(channel, 'research', question, { depth });
    acknowledged(sending, true);
    sending.catch(() => Object.assign(asked, { isUnheard: true }));
    return asked;
  }

  return {
    channels,
    people,
    /** Of 100: 44 plain questions, 20 that need a search, 10 follow-ups, 10 quick runs, 15 reports and a deep one. */
    ask(number: number): Asked {
      const roll = random() * 100;
      const person = pick(people.filter((each) => each !== open?.person));
      if (roll >= 74) return research(number, person, roll < 84 ? 'quick' : roll < 99 ? 'standard' : 'deep');
      const earlier = roll >= 64 && open?.thread();
      const text = roll < 44 ? `hello, case ${number}` : `look up heat pump sales, case ${number}`;
      const asked = mention(number, person, earlier || pick(channels), text);
      open = earlier ? undefined : asked;
      return asked;
    },
  };
}
