import { FootnoteError } from '../src/core/errors.ts';
import { clip, count } from '../src/core/words.ts';
import type { Fact } from '../src/memory/facts.ts';
import { factMeant, listFacts, ownFacts } from '../src/memory/find-facts.ts';
import { escapeLine } from '../src/reports/markdown-text.ts';
import { forgetFact, forgetPerson } from '../src/runs/forget.ts';
import type { Outcome } from '../src/runs/outcome.ts';
import { type Click, type Command, type Context, replyPrivately, viewOf } from './command.ts';
import { factList } from './fact-list.ts';

export const GONE = 'That fact is gone, or belongs to another place. /footnote memory shows those that I have here.';

const EVERYTHING = /^(everything|all)( about me)?[.!]?$/i;
const ALL_IDS = 'everything';
const THE_REST = 'your preferences, your watches, and your questions with their answers and reports';
const STILL_POSTED = 'Messages that are already posted stay until someone deletes them.';

export const forget: Command = {
  name: 'forget',
  description: 'Delete one fact, or everything about you',
  text: { name: 'fact', description: 'Words from the fact, its id, or: everything', required: true },
  options: [],
  async run(invocation) {
    const { text } = invocation;
    if (!text) throw new FootnoteError('Say what to forget: words from a fact, its id, or "everything".');
    const view = await viewOf(invocation);
    if (EVERYTHING.test(text)) return askFirst(await ownFacts(view));
    const { meant, similar } = factMeant(await listFacts(view), text, 1);
    // A few words may fit someone else's fact by chance.
    if (meant && (meant.said.author.id === view.asker.id || meant.id === text)) return remove(meant, invocation);
    if (meant) await checkMayDelete(meant, invocation);
    if (similar.length === 0) {
      return replyPrivately(
        `I have no fact like “${escapeLine(clip(text, 80))}”. /footnote memory shows those that I have.`,
      );
    }
    const { lines, buttons } = factList(similar);
    return replyPrivately(`I deleted nothing yet. Which one do you mean?\n\n${lines}`, buttons);
  },
};

function askFirst(facts: Fact[]): Outcome {
  const shared = facts.filter(({ said }) => said.scope !== 'personal').length;
  const all = `${count(facts.length, 'fact')}${shared > 0 ? ` (${shared} shared with others)` : ''}`;
  return replyPrivately(`I deleted nothing yet. This would delete your ${all}, ${THE_REST}. It cannot be undone.`, [
    { label: 'Forget everything', action: `forget:${ALL_IDS}`, danger: true },
  ]);
}

async function forgetEverything(context: Context): Promise<Outcome> {
  const facts = await forgetPerson(await viewOf(context));
  return replyPrivately(`I have forgotten your ${count(facts.length, 'fact')}, ${THE_REST}. ${STILL_POSTED}`);
}

export const forgetById: Click = async (id, context) => {
  if (id === ALL_IDS) return forgetEverything(context);
  const fact = (await listFacts(await viewOf(context))).find((each) => each.id === id);
  if (!fact) throw new FootnoteError(GONE);
  return remove(fact, context);
};

export async function checkMayDelete({ said: { author } }: Fact, { request, lookUp }: Context): Promise<void> {
  if (author.id === request.author.id) return;
  if ((await lookUp.describeUser(request.author.id, request.place.team)).standing === 'admin') return;
  throw new FootnoteError(`Only ${author.name}, who saved that fact, or an admin can replace or delete it.`);
}

async function remove(fact: Fact, context: Context): Promise<Outcome> {
  await checkMayDelete(fact, context);
  await forgetFact(context.services.store, fact);
  const quoted = escapeLine(clip(fact.text, 300));
  return replyPrivately(`Forgotten, with the saved answers that drew on it: “${quoted}” ${STILL_POSTED}`);
}
