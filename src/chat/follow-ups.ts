import { DAY } from '../core/clock.ts';
import { conversationKey, type Place } from '../core/place.ts';
import type { Store } from '../store/store.ts';
import type { Incoming } from './adapter.ts';

const OPEN_FOR = 7 * DAY;

/** Words that, on their own, close a conversation rather than continue it. */
const COURTESIES = new Set(
  `thanks thank you thx ty tysm cheers ok okay k cool great nice good perfect awesome amazing excellent brilliant lovely
   got it noted understood lol haha wow a lot so very much many that this is s was helps helpful useful makes sense
   job work well done all appreciate appreciated footnote danke dir schön vielen dank super merci beaucoup gracias
   muchas grazie obrigado obrigada bedankt dzięki спасибо ありがとう ありがとうございます 谢谢 감사합니다`.split(/\s+/),
);

/** In a thread that their `/research` opened, the asker needs no mention. */
export function expectFollowUps(store: Store, thread: Place, asker: string): Promise<void> {
  return store.table<string>('follow-ups').set(conversationKey(thread), asker, OPEN_FOR);
}

export function endFollowUps(store: Store, thread: Place): Promise<void> {
  return store.table<string>('follow-ups').delete(conversationKey(thread));
}

/** Whether a message is meant for the bot. Once someone else speaks in the asker's thread, only mentions are. */
export async function isForUs(store: Store, { request, to }: Incoming & { kind: 'message' }): Promise<boolean> {
  const asker = await store.table<string>('follow-ups').get(conversationKey(request.place));
  if (asker && asker !== request.author.id) await endFollowUps(store, request.place);
  if (to !== 'anyone') return to === 'bot';
  return asker === request.author.id && (request.files.length > 0 || !isCourtesy(request.text));
}

function isCourtesy(text: string): boolean {
  const words =
    text
      .replace(/:[\w+-]+:|\+1/g, '')
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  return words.length === 0 || (!/[?？]/.test(text) && words.every((word) => COURTESIES.has(word)));
}
