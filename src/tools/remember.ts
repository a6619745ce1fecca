import { z } from 'zod';
import { awaitClick, type Offer } from '../agent/offer.ts';
import { defineTool } from '../agent/tool.ts';
import { checkFact, type Scope, saveFact } from '../memory/facts.ts';
import { factMeant, factsHere } from '../memory/find-facts.ts';
import { describeSaved, WHOSE, waysToShare } from '../memory/wording.ts';

/** The input of a `remember` offer. `replaces` is a fact's id. */
export interface Remembering {
  text: string;
  scope: Scope;
  replaces?: string;
}

/** A model's word is not enough to share a fact. Without one of these from the asker, it takes a click. */
const ASKED_FOR: Record<Scope, RegExp> = {
  personal: /^/,
  channel: /\bremember,? (?:\w+ )?(?:for|in) (?:this|the) channel\b|\bfor:channel\b/i,
  team: /\bremember,? (?:\w+ )?for (?:(?:the|our) (?:whole )?team|everyone)\b|\bfor:team\b/i,
};

export const remember = defineTool({
  name: 'remember',
  description: 'Save a lasting fact, when asked to. replaces: the saved fact that it corrects.',
  input: z.object({
    fact: z.string(),
    for: z.enum(['me', 'channel', 'team']).optional(),
    replaces: z.string().optional(),
  }),
  label: () => null,
  leadOnly: true,
  trusted: true,
  async run({ fact, for: whom, replaces: corrected }, { memory: { view }, exposed, brief }) {
    const text = checkFact(fact);
    const replaces = corrected ? factMeant(await factsHere(view), corrected, 0.5).meant : undefined;
    const { team, audience } = view.place;
    const wanted = whom === 'me' ? 'personal' : (whom ?? replaces?.said.scope ?? 'personal');
    const isPossible = { personal: true, channel: audience.kind !== 'direct', team: team !== undefined };
    const scope = isPossible[wanted] ? wanted : 'personal';

    // The conversation now holds the fact, and a private one must stay out of its later searches.
    const isPrivate = scope === 'personal' || (scope === 'channel' && audience.kind !== 'public');
    const said = { scope: 'place', author: view.asker, place: view.place } as const;
    const recalled = isPrivate ? [{ text, said, facts: [{ text, searchable: false }], isRelevant: true }] : [];

    const isAsked = ASKED_FOR[scope].test(brief.question) && (scope !== 'team' || !audience.outsiders);
    const mayReplace = !replaces || (replaces.said.author.id === view.asker.id && replaces.said.scope === scope);
    if (exposed || !isAsked || !mayReplace) {
      const words = `save for ${WHOSE[scope]}: “${text}”${replaces ? ` It would replace: “${replaces.text}”` : ''}`;
      const input: Remembering = { text, scope, replaces: replaces?.id };
      return { ...awaitClick({ label: 'Save', words, action: 'remember', input }), recalled };
    }

    const saved = await saveFact({ text, scope, replaces }, view);
    const offers = waysToShare(saved.fact).map(
      ([reach, label]): Offer => ({ label, action: 'share', input: `${reach}:${saved.fact.id}` }),
    );
    const missed = corrected && !replaces ? ['I found no one fact that it corrects, so I replaced none.'] : [];
    return {
      text: ['Saved. The asker is shown what, and who can see it.', ...missed].join(' '),
      notes: [describeSaved(saved), ...missed],
      offers,
      recalled,
    };
  },
});
