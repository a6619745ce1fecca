import { FootnoteError } from '../../core/errors.ts';
import { type Address, conversationKey } from '../../core/place.ts';
import type { Request } from '../../core/request.ts';
import { preferencesOf } from '../../memory/preferences.ts';
import type { WatchKeeper } from '../../tools/watch.ts';
import { runIdOf } from '../run.ts';
import type { Services } from '../services.ts';
import { type Wish, wishOf } from './parse-wish.ts';
import { describeSchedule, describeTime, nextTime } from './schedule.ts';
import { changeWatches, dueAt, isOwner, type Watch } from './watches.ts';

/** Throws where nothing would ever run a watch. */
export function checkHasBot({ platform }: Address): void {
  if (platform !== 'terminal') return;
  throw new FootnoteError(
    'Watches need the bot, which keeps running and has somewhere to post. Set one in Slack or Discord, or run "footnote research" from cron.',
  );
}

/**
 * Saves a watch for the request's author and place, and returns the confirmation as plain text. One that they have there
 * on the same topic gets the new schedule, and keeps what it has seen. `profileZone` is the platform's zone for them.
 */
export async function startWatch(
  { topic, schedule }: Wish,
  request: Request,
  profileZone: string | undefined,
  { store, clock }: Services,
): Promise<string> {
  const { author: owner, place } = request;
  const { audience, ...at } = place;
  if (audience.kind === 'unknown') {
    throw new FootnoteError('I cannot see this conversation, so I could not post here. Add me to it, or use a DM.');
  }
  const { timezone: preferred } = await preferencesOf(store, place, owner.id);
  const timeZone = preferred ?? profileZone ?? 'UTC';
  const now = clock.now();
  const due = await nextTime(schedule, timeZone, now);
  const isSame = (watch: Watch): boolean =>
    isOwner(watch, at.platform, owner.id) &&
    conversationKey(watch.at) === conversationKey(at) &&
    watch.topic.toLowerCase() === topic.toLowerCase();

  await changeWatches(store, (all) => {
    const { id, turn } = all.find(isSame) ?? { id: runIdOf({ ...request, id: `${request.id}:${topic}` }), turn: 0 };
    const wasInTeam = !audience.outsiders;
    const watch = { id, owner, wasInTeam, at, topic, schedule, timeZone, failures: 0, ...dueAt({ turn }, due, now) };
    return [...all.filter((other) => !isSame(other)), watch];
  });

  const origin = preferred ? 'your preference' : profileZone ? 'from your profile' : 'as I do not know yours';
  return [
    `Watching “${topic}”, ${describeSchedule(schedule)}. Next run: ${describeTime(due, timeZone)}.`,
    'The first run posts a report here. After that I post only when there is something new.',
    `The time zone is ${timeZone}, ${origin}. To change it, use /footnote prefs timezone:Area/City and set this watch again.`,
    '/footnote watches lists, pauses and deletes watches.',
  ].join(' ');
}

/** Watches, as the agent's tool may use them for one request. */
export function keeperFor(request: Request, profileZone: string | undefined, services: Services): WatchKeeper {
  return {
    describe({ topic, when }) {
      checkHasBot(request.place);
      const wish = wishOf(topic, when);
      return `“${wish.topic}”, ${describeSchedule(wish.schedule)}`;
    },
    start: ({ topic, when }) => startWatch(wishOf(topic, when), request, profileZone, services),
  };
}
