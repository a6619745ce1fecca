import { type Command, reply } from './command.ts';

export const usage: Command = {
  name: 'usage',
  description: 'What has been spent today, and what is left',
  byMention: true,
  options: [],
  run: () => reply('Nothing is counted yet.'),
};
