import { z } from 'zod';
import { awaitClick } from '../agent/offer.ts';
import { defineTool } from '../agent/tool.ts';
import { gistOf } from '../memory/facts.ts';
import { factMeant, factsHere } from '../memory/find-facts.ts';

const MOST_CHOICES = 3;

export const forget = defineTool({
  name: 'forget',
  description: 'Delete a saved fact, when asked to.',
  input: z.object({ fact: z.string() }),
  label: () => null,
  leadOnly: true,
  trusted: true,
  async run({ fact: words }, { memory, exposed }) {
    const { meant, similar } = factMeant(await factsHere(memory.view), words, 1);
    if (similar.length === 0) {
      return 'No such fact is known here. The asker can see theirs with /footnote memory, or use /footnote forget everything.';
    }
    const isExact = meant && gistOf(meant.text) === gistOf(words);
    if (isExact && !exposed && meant.said.author.id === memory.view.asker.id) {
      await memory.forget(meant);
      return { text: 'Forgotten. Do not repeat it.', notes: [`Forgotten: “${meant.text}”`] };
    }
    const choices = meant ? [meant] : similar.slice(0, MOST_CHOICES);
    return {
      ...awaitClick(
        ...choices.map(({ id, text }) => ({
          label: 'Forget',
          words: `delete: “${text}”`,
          action: 'forget',
          input: id,
        })),
      ),
      // Their words now stand under the answer.
      recalled: choices.map(({ id, text, said }) => ({
        text,
        said,
        facts: [{ id, text, searchable: false }],
        isRelevant: true,
      })),
    };
  },
});
