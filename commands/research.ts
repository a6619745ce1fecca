import { DEPTHS } from '../src/research/depths.ts';
import { checkQuestion, parseOptions } from '../src/research/options.ts';
import type { Command } from './command.ts';

export const research: Command = {
  name: 'research',
  description: 'Research a question and get a cited report',
  topLevel: true,
  text: { name: 'question', description: 'What you want to know', required: true },
  options: [
    { name: 'depth', description: 'quick is a short answer; standard, the default, is a report', choices: DEPTHS },
    { name: 'site', description: 'Search only this site, such as europa.eu' },
    { name: 'since', description: 'Nothing older than this, such as 2026, 2026-03-15 or 30d' },
  ],
  run({ text, options, services }) {
    if (!text) {
      const hint =
        'Put your question after the command, like this: `/research how are heat pump sales doing in Europe?`';
      return { kind: 'reply', message: { text: hint } };
    }
    return {
      kind: 'run',
      task: { kind: 'research', question: checkQuestion(text), options: parseOptions(options, services.clock.now()) },
    };
  },
};
