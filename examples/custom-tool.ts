// Give the agent a tool of your own, and log each call.
import { createFootnote, defineTool, z } from 'footnote-bot';
import { settings } from './settings.ts';

const shelves = new Map([['valve', 14]]);

const stock = defineTool({
  name: 'stock',
  description: 'How many of a part are in the warehouse.',
  input: z.object({ part: z.string() }),
  label: ({ part }) => `Looking up ${part}`,
  run: ({ part }) => `The stock of the part "${part}" is ${shelves.get(part) ?? 0}.`,
});

const footnote = await createFootnote({
  ...settings,
  tools: [stock],
  system: 'You help the warehouse team.',
  maxSteps: 5,
  wrapToolCall({ name, input }, run) {
    console.error(name, input);
    return run();
  },
});
const { text, steps } = await footnote.chat('How many of the part "valve" do we have?');
await footnote.close();

console.log(`${text}\n(${steps} steps)`);
