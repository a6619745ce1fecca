import type { FakeUser, Seen } from '../../test/fakes/platform.ts';
import type { Asked } from './traffic.ts';

const isProgress = ({ text }: Seen): boolean => /^[✓✗…○(]/.test(text);
const isUnfinished = ({ text, buttons }: Seen): boolean => buttons.includes('Stop') || /^(… |○ Wait)/m.test(text);

const gist = ({ text }: Seen): string => text.replace(/^\S*@\S+\s*/, '').slice(0, 50);

function postsFor({ fake, thread }: Asked): Seen[] {
  const at = thread();
  return at ? fake.messages(at).filter(({ fromBot }) => fromBot) : [];
}

/** An ending notifies its asker, and no two requests in a thread have the same one. */
function endingsOf(asked: Asked): Seen[] {
  return postsFor(asked).filter(({ pinged }) => pinged.includes(asked.person.id));
}

/** What became of each request, and what else is wrong, going only by what people can see. */
export function audit(requests: Asked[]): { outcomes: string[]; faults: string[] } {
  const refusals = new Map<FakeUser, Seen[]>();
  function refusalOf(asked: Asked): Seen | undefined {
    const { person, fake } = asked;
    if (!refusals.has(person)) refusals.set(person, [...person.privateReplies(), ...fake.messages(person.dm)]);
    const inThread = postsFor(asked).find((post) => !isProgress(post) && post.pinged.length + post.files.length === 0);
    return inThread ?? refusals.get(person)?.pop();
  }

  const threads = requests.map(({ thread }) => thread()?.thread);
  const faults: string[] = [];
  const outcomes = requests.map((asked, index) => {
    const posts = postsFor(asked);
    const [ending, ...more] = endingsOf(asked);
    const askers = threads.filter((thread) => thread === threads[index]).length;
    const complain = (what: string): number => faults.push(`a request ${what}`);
    if (more.length > 0) complain('ended more than once');
    if (posts.filter(isProgress).length > askers) complain('has a second progress message');
    if (posts.flatMap(({ files }) => files).length > askers) complain('has a second file');
    if (posts.filter(isProgress).some(isUnfinished)) complain('has unfinished progress');

    if (ending) return ending.buttons.includes('Retry') ? `failed (${gist(ending)})` : 'answered';
    if (asked.isUnheard) return 'not delivered by the platform';
    const refusal = refusalOf(asked);
    if (!refusal) complain('never ended');
    return refusal ? `refused (${gist(refusal)})` : 'never ended';
  });
  return { outcomes, faults };
}
