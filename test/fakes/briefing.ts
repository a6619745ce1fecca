import { call, moves } from './agent.ts';
import { analyst, markOf } from './analyst.ts';
import type { Script } from './groq.ts';
import { article } from './world.ts';

export const BRIEFING_REQUEST =
  'Give me a briefing on small language models: look at your skills, have a researcher sub-agent save notes on three models to `workspace/`, load the report skill, write about 400 words with sources to `outputs/`, and sum up.';

/** Made-up models. */
const MODELS = { Wren: [3, 'phones'], Finch: [7, 'laptops'], Robin: [1, 'watches'] };

const factsOn = (name: string) => {
  const [size, device] = MODELS[name];
  return [
    `${name} is a small language model with ${size} billion parameters`,
    `${name} runs on ${device} without a network, and its makers say that it answers within ${size + 1} seconds on hardware that is three years old`,
    `The licence of ${name} allows commercial use, changes to the weights and their redistribution, as long as the notice of origin is kept with each copy`,
    `${name} was trained on ${size * 2} trillion tokens of text and code, most of it in English, with smaller shares of German, French, Spanish and Japanese`,
    `Reviewers found that ${name} is good at sorting, extracting and rewriting short texts, but that it loses track in long documents and makes slips in arithmetic`,
  ];
};

export const BRIEFING_PAGES = Object.fromEntries(
  Object.keys(MODELS).map((name) => [
    `/${name}`,
    article(`${name}, a small language model`, `${factsOn(name).join('. ')}.`),
  ]),
);

/** Plays the agent and its researcher through the request. The briefing has one wrong figure. */
export function briefingScript(...lastMoves: Parameters<typeof moves>): Script {
  const steps = ['Look at my skills', 'Have notes made', 'Write the briefing'];
  const notesFrom = (prompt: string) =>
    Object.keys(MODELS).flatMap((name) => factsOn(name).map((fact) => `- ${fact} ${markOf(prompt, fact)}.`));
  const researcher = moves(
    call('web_search', { queries: Object.keys(MODELS).map((name) => `${name} small language model`) }),
    ({ prompt }) => call('file_write', { path: 'workspace/notes.md', content: notesFrom(prompt).join('\n') }),
    'I saved notes on Wren, Finch and Robin to workspace/notes.md.',
  );
  let notes: string[] = [];
  const lead = moves(
    call('plan', { steps }),
    call('list_skills'),
    call('spawn_subagent', {
      role: 'researcher',
      task: 'Save notes on three small language models.',
      tools: ['web_search', 'file_write'],
    }),
    call('plan', { steps, done: 2 }),
    call('load_skill', { name: 'report-generation' }),
    call('file_read', { path: 'workspace/notes.md' }),
    ({ messages }) => {
      notes = messages.at(-1).content.split('\n');
      const wrong = notes[0].replace('3 billion', '30 billion');
      const content = ['# Small language models', '## Summary', [...notes, wrong].join('\n')].join('\n\n');
      return call('file_write', { path: 'outputs/briefing.md', content });
    },
    ...lastMoves,
    () => notes[0].slice(2),
  );
  return analyst({ agent: (request) => (request.prompt.includes('Your role:') ? researcher : lead)(request) });
}
