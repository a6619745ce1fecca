import { isRefusal } from '../../chat/adapter.ts';
import type { Chat } from '../../chat/chat.ts';
import { admit, Refused } from '../../chat/gate.ts';
import { HOUR } from '../../core/clock.ts';
import { FootnoteError } from '../../core/errors.ts';
import { faultOf } from '../../core/log.ts';
import type { Place, Platform } from '../../core/place.ts';
import { preferencesOf } from '../../memory/preferences.ts';
import { dayOf } from '../../memory/wording.ts';
import { checkBudget, withinBudget } from '../budget.ts';
import { cutJournal, type Journal, openJournal } from '../journal.ts';
import { withAccounts } from '../perform.ts';
import { newRun, runIdOf } from '../run.ts';
import type { Shift } from '../run-in-chat.ts';
import { researchTask, withPreferences } from '../tasks.ts';
import { look } from './look.ts';
import { postReport } from './post.ts';
import { nextTime } from './schedule.ts';
import { Gone, type Setback, setBack } from './setback.ts';
import { allWatches, baselines, changeWatch, dueAt, findWatch, requestOf, turnId, type Watch } from './watches.ts';

const MOST_CRASHES = 3;
/** A post whose outcome is unknown is tried again under its own key, every few seconds, this many times. */
const MOST_ATTEMPTS = 50;
/** Searches and pages are cached for up to this long, so a turn that came sooner could find nothing. */
const CACHE_AGE = HOUR;

/** Does the job that the scheduler added for a watch, and sets its next time. However late it is, there is one turn. */
export async function takeWatchTurn(
  shift: Omit<Shift, 'chat'>,
  chatOn: (platform: Platform) => Promise<Chat>,
): Promise<void> {
  const { job, signal, services, log } = shift;
  const { store, clock } = services;
  const watch = (await allWatches(store)).find((each) => turnId(each) === job.id && !each.paused);
  // A job that gives way is added again by a scheduler, at the back of its lane.
  if (!watch || job.attempt > MOST_ATTEMPTS) return;
  const chat = await chatOn(watch.at.platform);
  const runId = runIdOf(requestOf(watch));
  const journal = await openJournal(store, runId, { signal });
  let hasPosted = false;
  let setback: Partial<Setback> = { failures: 0 };
  try {
    hasPosted = await lookAndPost(watch, journal, { ...shift, chat });
  } catch (error) {
    const mayBePosted = !isRefusal(error) && (await chat.outbox.wasTried(`${runId}:ending`));
    if (signal.aborted || (mayBePosted && job.attempt < MOST_ATTEMPTS)) throw error;
    log.warn({ watch: watch.id, ...faultOf(error) }, 'watch failed');
    setback = await setBack(watch, error, chat);
  }

  const now = clock.now();
  const { retryIn = Number.POSITIVE_INFINITY, ...state } = setback;
  const due = Math.min(await nextTime(watch.schedule, watch.timeZone, now + CACHE_AGE), now + retryIn);
  // Its owner may have given it another schedule meanwhile.
  await changeWatch(store, watch.id, ({ turn }) =>
    turn === watch.turn ? { ...state, ...dueAt(watch, due, now) } : {},
  );
  if (!(await findWatch(store, watch.id))) await baselines(store).delete(watch.id);
  // A turn that posted nothing leaves no trace for anyone to open, or to have forgotten.
  await (hasPosted ? journal.close() : cutJournal(store, runId, []));
  const { failures, paused } = state;
  log.info({ watch: watch.id, run: runId, posted: hasPosted, failures, paused: Boolean(paused) }, 'watch ran');
}

/** The baseline moves only after what is new has been posted. */
async function lookAndPost(watch: Watch, journal: Journal, { job, chat, services }: Shift): Promise<boolean> {
  const { store, clock } = services;
  const { id, topic, owner, timeZone } = watch;
  const place = await placeToday(watch, chat);
  const intranet = !place.audience.outsiders;
  const begin = async (): Promise<{ intranet: boolean; at: number }> => ({ intranet, at: clock.now() });
  // What was read for members alone is not posted after a guest has joined.
  if ((await journal.step('begin', begin)).intranet !== intranet) journal.startOver();
  const { at } = await journal.step('begin', begin);

  const preferences = await preferencesOf(store, place, owner.id);
  const task = withPreferences(researchTask(topic, { depth: 'standard' }, at), preferences);
  const run = newRun({ ...requestOf(watch), place }, task, place, at);
  const { findings, baseline, isFirst } = await journal.step('look', async () => {
    if (job.attempt > MOST_CRASHES) throw new FootnoteError(`I crashed ${MOST_CRASHES} times on it.`);
    await checkBudget(run.request, services);
    const before = await baselines(store).get(id);
    const asked = { question: topic, date: dayOf(at, timeZone), intranet, language: preferences.language };
    const found = await withinBudget(run.request, services, journal, (capped) => look(asked, before, capped, journal));
    return { ...found, isFirst: !before };
  });

  const current = await findWatch(store, id);
  if (current?.turn !== watch.turn || current.paused) return false;
  if (findings) {
    const result = { report: withAccounts(findings, journal.events), reports: [], outputs: [] };
    await postReport(run, result, isFirst ? 'Now watching' : 'New', chat, services);
  }
  await baselines(store).set(id, baseline);
  return findings !== undefined;
}

/** The watch's place with today's audience, if its owner may still use the bot there. */
async function placeToday({ at, owner, wasInTeam }: Watch, chat: Chat): Promise<Place> {
  const audience = await chat.adapter.describePlace(at);
  if (audience.kind === 'unknown') throw new Gone('its channel is gone, or I can no longer see it.');
  const gone = new Gone(`${owner.name} has left, or may no longer use me there.`);
  if (wasInTeam && at.team && (await chat.adapter.describeUser(owner.id, at.team)).standing === 'outsider') throw gone;
  if (!(await chat.adapter.canRead(owner.id, at))) throw gone;
  return admit(chat, owner.id, { ...at, audience }).catch((error: unknown) => {
    throw error instanceof Refused ? gone : error;
  });
}
