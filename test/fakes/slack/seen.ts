import type { Seen } from '../platform.ts';
import { buttonsOf, shown } from './blocks.ts';
import { addressOf, type Stored, type World } from './world.ts';

export const idOf = ({ channel, ts }: Stored) => `${channel.id}:${ts}`;

export function seen(world: World, message: Stored): Seen {
  const fromBot = message.author === world.bot;
  const typed = message.text.replaceAll('&lt;', '<').replaceAll('&gt;', '>').replaceAll('&amp;', '&');
  return {
    id: idOf(message),
    at: addressOf(message.channel, message.thread),
    fromBot,
    text: fromBot && message.blocks?.length ? shown(message.blocks) : typed,
    history: [...message.history],
    pinged: message.pinged,
    buttons: buttonsOf(message.blocks).map(({ text }) => text.text),
    files: message.files.map(({ id, ...file }) => file),
  };
}
