import { FootnoteError } from '../src/core/errors.ts';
import { clip } from '../src/core/words.ts';
import { allowInChannels, type Fact, factShelf, type Saving, type Scope, saveFact } from '../src/memory/facts.ts';
import { factMeant, factsHere, listFacts } from '../src/memory/find-facts.ts';
import { describeReach, describeSaved, waysToShare } from '../src/memory/wording.ts';
import { escapeLine } from '../src/reports/markdown-text.ts';
import type { Outcome } from '../src/runs/outcome.ts';
import type { Remembering } from '../src/tools/remember.ts';
import { type Click, type Command, type Context, replyPrivately, viewOf } from './command.ts';
import { checkMayDelete, GONE } from './forget.ts';

const SCOPE_FOR = new Map<string, Scope>([
  ['me', 'personal'],
  ['channel', 'channel'],
  ['team', 'team'],
]);
const CORRECTION = /^correction: */i;

export const remember: Command = {
  name: 'remember',
  description: 'Save a fact for you, this channel or the team',
  text: { name: 'fact', description: 'What to remember. Start with "correction:" to replace a fact', required: true },
  options: [
    { name: 'for', description: 'Who it is for: you, unless you say otherwise', choices: [...SCOPE_FOR.keys()] },
    { name: 'replaces', description: 'The id of the fact that this corrects, from /footnote memory' },
  ],
  async run(invocation) {
    const { options } = invocation;
    const text = invocation.text.replace(CORRECTION, '');
    const named = options.for === undefined ? undefined : parseScope(options.for);
    const corrected = options.replaces ?? (text === invocation.text ? undefined : text);
    const replaces = corrected ? await findCorrected(corrected, named, invocation) : undefined;
    // A likeness of words is no leave to share, nor to take a fact from those who share it.
    if (replaces && replaces.said.scope !== 'personal' && !named && !options.replaces) {
      return replyPrivately(
        `I saved nothing, since that would replace a shared fact: “${escapeLine(clip(replaces.text, 300))}” To do so, add for:${replaces.said.scope}.`,
      );
    }
    return save({ text, scope: named ?? replaces?.said.scope ?? 'personal', unseen: true, replaces }, invocation);
  },
};

/** What the agent offered to save. */
export async function acceptFact({ text, scope, replaces: id }: Remembering, context: Context): Promise<Outcome> {
  const replaces = id ? (await factsHere(await viewOf(context))).find((fact) => fact.id === id) : undefined;
  return save({ text, scope, replaces }, context);
}

/** Its argument is a way to share and the id of one of the clicker's own facts. */
export const share: Click = async (argument, context) => {
  const { request, services } = context;
  const [reach, id = ''] = argument.split(':');
  const { items } = await factShelf(services.store, 'personal', request.place, request.author.id).read();
  const fact = items.get(id);
  if (!fact) throw new FootnoteError(GONE);
  if (reach === 'team') {
    return save({ text: fact.text, scope: 'team', unseen: fact.said.unseen, replaces: fact }, context);
  }
  await allowInChannels(services.store, fact);
  return replyPrivately(describeReach({ ...fact, said: { ...fact.said, inChannels: true } }));
};

async function save(saving: Saving, context: Context): Promise<Outcome> {
  if (saving.scope === 'team') await checkMayShare(context);
  if (saving.replaces) await checkMayDelete(saving.replaces, context);
  const saved = await saveFact(saving, await viewOf(context));
  const buttons = waysToShare(saved.fact).map(([reach, label]) => ({
    label,
    action: `share:${reach}:${saved.fact.id}`,
  }));
  return replyPrivately(escapeLine(describeSaved(saved)), buttons);
}

async function checkMayShare(context: Context): Promise<void> {
  const { place, asker, memberRole } = await viewOf(context);
  if (!place.team) return;
  const { standing, roles } = await context.lookUp.describeUser(asker.id, place.team);
  if (standing === 'admin' || (standing === 'member' && (!memberRole || roles?.includes(memberRole)))) return;
  throw new FootnoteError('Only full members can share a fact with the team. You can save it for yourself.');
}

async function findCorrected(words: string, scope: Scope | undefined, context: Context): Promise<Fact> {
  const facts = (await listFacts(await viewOf(context))).filter(({ said }) => !scope || said.scope === scope);
  const { team, channel } = context.request.place;
  // The correction is saved here, so the fact of another channel or server is not for it to replace.
  const isHere = ({ said }: Fact): boolean =>
    said.scope === 'personal' || (said.scope === 'team' ? said.place.team === team : said.place.channel === channel);
  const { meant } = factMeant(facts.filter(isHere), words, 0.5);
  if (meant) return meant;
  throw new FootnoteError(
    "I can't tell which fact that corrects, so I saved nothing. Find its id with /footnote memory, and add replaces:ID.",
  );
}

function parseScope(typed: string): Scope {
  const scope = SCOPE_FOR.get(typed.toLowerCase());
  if (scope) return scope;
  throw new FootnoteError(`I can't save a fact for "${clip(typed, 40)}". Use for:me, for:channel or for:team.`);
}
