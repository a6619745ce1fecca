import type { Command } from './command.ts';

export const stop: Command = {
  name: 'stop',
  description: 'Stop what I am doing in this conversation',
  byMention: true,
  options: [],
  run: () => ({ kind: 'stop' }),
};
