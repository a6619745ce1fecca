import type { Command } from './command.ts';
import { type CommandSpec, usageHint } from './spec.ts';

const INTRODUCTION = 'I research questions, and answer with footnotes that I have checked against their sources.';
const MENTIONS =
  'Or mention me, or send me a direct message: I can search, read your files, run code on them and draw charts.';

export const help: Command = {
  name: 'help',
  description: 'What Footnote can do',
  byMention: true,
  options: [],
  run: ({ registry }) => ({
    kind: 'reply',
    message: { text: [INTRODUCTION, registry.map(helpLine).join('\n'), MENTIONS].join('\n\n') },
  }),
};

export const SHORT_HELP = `${INTRODUCTION} Mention me with a question, use \`/research\` for a full report, or see \`/footnote help\`.`;

function helpLine(command: CommandSpec): string {
  const usage = `/${command.topLevel ? '' : 'footnote '}${command.name} ${usageHint(command)}`;
  return `- \`${usage.trim()}\`: ${command.description}`;
}
