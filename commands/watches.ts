import type { Button } from '../src/chat/adapter.ts';
import { FootnoteError } from '../src/core/errors.ts';
import { clip } from '../src/core/words.ts';
import { escapeLine, link } from '../src/reports/markdown-text.ts';
import type { Outcome } from '../src/runs/outcome.ts';
import { describeSchedule, describeTime } from '../src/runs/watches/schedule.ts';
import { checkHasBot } from '../src/runs/watches/start-watch.ts';
import {
  allWatches,
  changeWatch,
  deleteWatches,
  findWatch,
  isOwner,
  resumeWatch,
  type Watch,
} from '../src/runs/watches/watches.ts';
import { type Click, type Command, type Context, replyPrivately } from './command.ts';

/** A message holds ten buttons: two for each watch, and one for the next page. */
const PAGE = 4;

export const watches: Command = {
  name: 'watches',
  description: 'List, pause, resume and delete watches',
  byMention: true,
  options: [],
  run: (invocation) => list(0, invocation),
};

export const watchButtons: Record<string, Click> = {
  watches: (from, context) => list(Number(from), context),

  'pause-watch': managing(async ({ id }, { request, services }) => {
    await changeWatch(services.store, id, () => ({ paused: `${request.author.name} paused it.` }));
    return 'Paused';
  }),

  'resume-watch': managing(async (watch, { services: { store, clock }, lookUp }) => {
    const { owner, at } = watch;
    // If the look-up fails, the next turn decides.
    if (!(await lookUp.canRead(owner.id, at).catch(() => true))) {
      throw new FootnoteError(
        `${owner.name} can no longer read where this watch posts. Someone who can may set it again with /footnote watch.`,
      );
    }
    if (watch.paused) await resumeWatch(store, watch, clock.now());
    const { due, timeZone } = (await findWatch(store, watch.id)) ?? watch;
    return `Resumed, and runs next on ${describeTime(due, timeZone)} (${timeZone})`;
  }),

  'delete-watch': managing(async (watch, { services }) => {
    await deleteWatches(services.store, [watch]);
    return 'Deleted';
  }),
};

async function list(from: number, context: Context): Promise<Outcome> {
  checkHasBot(context.request.place);
  const visible = await visibleTo(context);
  const page = visible.slice(from, from + PAGE).map((entry, index) => ({ ...entry, number: from + index + 1 }));
  if (page.length === 0) {
    return replyPrivately('No watches to show. Start one: `/footnote watch EU battery regulation, Mondays at 9`');
  }
  const buttons = page.flatMap(({ watch, number, mayManage }) => (mayManage ? buttonsOf(watch, number) : []));
  const more = visible.length > from + PAGE ? [{ label: 'More', action: `watches:${from + PAGE}` }] : [];
  const lines = page.map(({ watch, number }) => `**${number}.** ${describe(watch, context)}`);
  return replyPrivately(lines.join('\n\n'), [...buttons, ...more]);
}

/** A person's own watches and those of the channel that they are in. An admin also sees those of public channels. */
async function visibleTo({ request, services, lookUp }: Context): Promise<{ watch: Watch; mayManage: boolean }[]> {
  const { author, place } = request;
  const isAdmin = (await lookUp.describeUser(author.id, place.team)).standing === 'admin';
  const entries = (await allWatches(services.store)).map(async (watch) => {
    const { at } = watch;
    if (isOwner(watch, place.platform, author.id)) return [{ watch, mayManage: true }];
    if (at.platform !== place.platform || at.team !== place.team) return [];
    const isSeen = at.channel === place.channel || (isAdmin && (await lookUp.describePlace(at)).kind === 'public');
    return isSeen ? [{ watch, mayManage: isAdmin }] : [];
  });
  return (await Promise.all(entries)).flat();
}

function describe({ topic, schedule, timeZone, owner, at, due, paused, failures }: Watch, { lookUp }: Context): string {
  const next = `${failures > 0 ? 'The last run failed. ' : ''}Next: ${describeTime(due, timeZone)}.`;
  const state = paused ? `Paused because ${clip(paused, 100)}` : next;
  const text = `“${clip(topic, 80)}” for ${clip(owner.name, 30)}, ${clip(describeSchedule(schedule), 80)} (${timeZone}). ${state}`;
  const url = lookUp.link(at);
  return `${escapeLine(text)} ${url ? link('Where', url) : ''}`.trim();
}

function buttonsOf({ id, paused }: Watch, number: number): Button[] {
  return [
    { label: `${paused ? 'Resume' : 'Pause'} ${number}`, action: `${paused ? 'resume' : 'pause'}-watch:${id}` },
    { label: `Delete ${number}`, action: `delete-watch:${id}`, danger: true },
  ];
}

/** Rights are checked at the click, which may come long after the list. `change` resolves to what it did. */
function managing(change: (watch: Watch, context: Context) => Promise<string>): Click {
  return async (id, context) => {
    const entry = (await visibleTo(context)).find(({ watch }) => watch.id === id);
    if (!entry) throw new FootnoteError('I no longer have that watch. /footnote watches shows those that I have.');
    const { watch, mayManage } = entry;
    if (!mayManage) throw new FootnoteError(`Only ${watch.owner.name}, who set this watch, or an admin can change it.`);
    return replyPrivately(escapeLine(`${await change(watch, context)}: “${watch.topic}”`));
  };
}
