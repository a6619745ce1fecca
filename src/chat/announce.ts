import { HOUR } from '../core/clock.ts';
import { type Address, conversationKey } from '../core/place.ts';
import { escapeLine } from '../reports/markdown-text.ts';
import type { Incoming } from './adapter.ts';
import type { Chat } from './chat.ts';
import { endFollowUps } from './follow-ups.ts';
import { type Refused, servesIn } from './gate.ts';

const GREETING = [
  "Hello, I'm Footnote. `/research` and a question gets you a report, with footnotes that I have checked.",
  'Mention me or send me a DM, and I will search, read your files, run code on them and draw charts.',
  '`/footnote help` lists the rest.',
].join('  \n');

/** Says what the bot can do, once for each channel, and only where it serves. */
export async function greet(chat: Chat, at: Address): Promise<void> {
  const greeted = chat.store.table<true>('greeted');
  const key = conversationKey(at);
  if ((await greeted.get(key)) || !(await servesIn(chat, at))) return;
  await chat.outbox.post(at, { key: `greeting:${key}`, text: GREETING });
  await greeted.set(key, true);
}

/** Tells the author alone. When their DMs are closed it is said in the channel, at most once an hour there. */
export async function refuse({ adapter, outbox, store }: Chat, incoming: Incoming, why: Refused): Promise<void> {
  const { request } = incoming;
  const text = escapeLine(why.message);
  if (incoming.kind === 'message' && incoming.to === 'anyone') await endFollowUps(store, request.place);
  await adapter.replyPrivately(request, { text }).catch(async () => {
    const hour = Math.floor(Date.now() / HOUR);
    await outbox.post(request.place, { key: `refusal:${request.place.channel}:${hour}`, text });
  });
}
