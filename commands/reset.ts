import { conversationKey } from '../src/core/place.ts';
import { resetConversation } from '../src/memory/conversations.ts';
import { openWorkspace } from '../src/workspace/workspace.ts';
import { type Command, reply } from './command.ts';

export const reset: Command = {
  name: 'reset',
  description: 'Start this conversation afresh, without its turns and files',
  byMention: true,
  options: [],
  async run({ request: { id, place }, services: { store }, lookUp }) {
    const isDirect = place.audience.kind === 'direct';
    const { messages } = isDirect ? { messages: [] } : await lookUp.readThread(place);
    // A slash command is no message, so the newest message stands for it.
    const last = messages.find((message) => message.id === id) ?? messages.at(-1);
    await resetConversation(store, place, last?.id ?? id);
    await openWorkspace(store, conversationKey(place)).clear();
    if (isDirect || place.thread)
      return reply('Starting afresh. I have dropped the turns and files of this conversation.');
    return reply('Starting afresh here. Each thread is a conversation of its own: mention me there with `reset`.');
  },
};
