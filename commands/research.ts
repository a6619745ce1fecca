import { FORMATS } from '../src/reports/formats/render.ts';
import { DEPTHS } from '../src/research/depths.ts';
import { researchTask } from '../src/runs/tasks.ts';
import { type Command, reply } from './command.ts';

export const research: Command = {
  name: 'research',
  description: 'Research a question and get a cited report',
  topLevel: true,
  text: { name: 'question', description: 'What you want to know', required: true },
  options: [
    { name: 'depth', description: 'A short answer, a report (the default), or a long report', choices: DEPTHS },
    { name: 'rounds', description: 'The most rounds of searching, from 1 to 10' },
    { name: 'site', description: 'Search only this site, such as europa.eu' },
    { name: 'since', description: 'Nothing older than this, such as 2026, 2026-03-15 or 30d' },
    { name: 'format', description: 'The kind of file that the report comes as', choices: FORMATS },
  ],
  run({ text, options, services }) {
    // An answer that points at an earlier report comes with no file.
    const reuse = options.format === undefined;
    if (text) return { kind: 'run', task: { ...researchTask(text, options, services.clock.now()), reuse } };
    return reply(
      'Put your question after the command, like this: `/research how are heat pump sales doing in Europe?`',
    );
  },
};
