import { DAY, HOUR } from '../core/clock.ts';
import type { Request } from '../core/request.ts';
import { addUsage, noUsage, type Usage } from '../core/usage.ts';
import { count } from '../core/words.ts';
import { type Model, ModelError } from '../model/model.ts';
import type { Journal } from './journal.ts';
import type { Services } from './services.ts';

/** In tokens, in and out together. A day runs from midnight UTC. */
export interface Caps {
  run: number;
  person: number;
  day: number;
}

/** Today's spending, and what it is held to. */
export interface Budget {
  caps: Caps;
  own: Usage;
  all: Usage;
  /** On a free key only: about how many more reports there can be, for everyone and for this person. */
  reportsLeft?: { all: number; own: number };
}

/** Only those that the place and the author give, so that a watch can name its owner. */
type Asker = Pick<Request, 'author' | 'place'>;
/** One day's usage by person. */
type Spending = Record<string, Usage>;

/** A free key has 200,000 tokens a day for each of two models, so one person cannot empty either. */
const FREE_CAPS: Caps = { run: 80_000, person: 100_000, day: 400_000 };
const PAID_CAPS: Caps = { run: 500_000, person: 2_000_000, day: 20_000_000 };
/** What a standard report takes on a free key. */
const REPORT_TOKENS = { main: 6500, all: 9000 };

export const tokensIn = ({ inputTokens, outputTokens }: Usage): number => inputTokens + outputTokens;
const personOf = ({ author, place }: Asker): string => `${place.platform}:${author.id}`;
const today = ({ clock }: Services): string => String(Math.floor(clock.now() / DAY));

export async function budgetOf(asker: Asker, services: Services): Promise<Budget> {
  const { store, model, caps: set } = services;
  const [spending = {}, allowance] = await Promise.all([
    store.table<Spending>('spending').get(today(services)),
    model?.allowance('main'),
  ]);
  const usual = allowance?.plan === 'free' ? FREE_CAPS : PAID_CAPS;
  const caps = { run: set?.run ?? usual.run, person: set?.person ?? usual.person, day: set?.day ?? usual.day };
  const own = spending[personOf(asker)] ?? noUsage;
  const all = Object.values(spending).reduce(addUsage, noUsage);
  if (allowance?.plan !== 'free') return { caps, own, all };

  const within = (cap: number, spent: Usage): number => Math.max(0, cap - tokensIn(spent)) / REPORT_TOKENS.all;
  const forAll = Math.floor(Math.min(allowance.tokensLeftToday / REPORT_TOKENS.main, within(caps.day, all)));
  return { caps, own, all, reportsLeft: { all: forAll, own: Math.min(forAll, Math.floor(within(caps.person, own))) } };
}

/** Throws a `quota` ModelError when a cap has been met. */
export async function checkBudget(asker: Asker, services: Services, spentOnRun = 0): Promise<void> {
  const { caps, own, all } = await budgetOf(asker, services);
  const hours = Math.ceil((DAY - (services.clock.now() % DAY)) / HOUR);
  const renewal = `It renews within ${count(hours, 'hour')}, at midnight UTC`;
  const met = (what: string, cap: number, cure: string, setting: string): ModelError =>
    new ModelError('quota', `${what} of ${count(cap, 'token')}. ${cure}, or whoever runs me can raise ${setting}.`);

  if (tokensIn(all) >= caps.day) throw met("The team has used today's cap", caps.day, renewal, 'FOOTNOTE_DAILY_TOKENS');
  if (tokensIn(own) >= caps.person) {
    throw met('You have used your daily cap', caps.person, renewal, 'FOOTNOTE_PERSON_TOKENS');
  }
  if (spentOnRun >= caps.run) {
    throw met('This run met its cap', caps.run, 'Ask a narrower question', 'FOOTNOTE_RUN_TOKENS');
  }
}

/** Does a run's work with a model that stops at the caps, and charges the asker for it however it ends. */
export async function withinBudget<T>(
  asker: Asker,
  services: Services,
  { events }: Journal,
  work: (capped: Services) => Promise<T>,
): Promise<T> {
  const { model, store } = services;
  if (!model) return work(services);
  // Going by the events counts Groq's search too, which calls the model by itself.
  const calls = (): Usage[] => events.flatMap((event) => (event.type === 'model' ? [event.usage] : []));
  const person = personOf(asker);
  let charged = calls().length;

  async function charge(): Promise<void> {
    const due = calls().slice(charged);
    if (due.length === 0) return;
    charged += due.length;
    const add = (day: Spending = {}): Spending => ({ ...day, [person]: due.reduce(addUsage, day[person] ?? noUsage) });
    await store.table<Spending>('spending').update(today(services), add, 2 * DAY);
  }

  async function spend<R>(call: () => Promise<R>): Promise<R> {
    await checkBudget(asker, services, tokensIn(calls().reduce(addUsage, noUsage)));
    return call().finally(charge);
  }

  const capped: Model = {
    ...model,
    complete: (call, run) => spend(() => model.complete(call, run)),
    json: (call, schema, run) => spend(() => model.json(call, schema, run)),
  };
  return work({ ...services, model: capped }).finally(charge);
}

/** Such as `about 28 reports left today, 9 for you`. */
export function reportsLeftLine({ reportsLeft }: Budget): string | undefined {
  if (!reportsLeft) return;
  const { all, own } = reportsLeft;
  return `about ${count(all, 'report')} left today${own < all ? `, ${own} for you` : ''}`;
}
