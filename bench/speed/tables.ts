import type { Trial } from './contenders.ts';
import type { Plan } from './services.ts';

const NAMES = { onePass: 'one pass', loop: 'loop', chat: 'Footnote, chat', terminal: 'Footnote, terminal' };

type Field = Record<keyof typeof NAMES, Trial[]>;
type Measure = 'firstStep' | 'report' | 'floor' | 'cpu' | 'inputTokens' | 'outputTokens' | 'costUsd' | 'judged';

const sorted = (trials: Trial[], measure: Measure): number[] =>
  trials.flatMap((trial) => trial[measure] ?? []).sort((a, b) => a - b);

function median(trials: Trial[], measure: Measure): number {
  const values = sorted(trials, measure);
  return (values[(values.length - 1) >> 1] + values[values.length >> 1]) / 2;
}

function seconds(trials: Trial[], measure: Measure): string {
  const values = sorted(trials, measure);
  const [middle, least, most] = [median(trials, measure), Math.min(...values), Math.max(...values)].map((ms) =>
    (ms / 1000).toFixed(2),
  );
  return values.length > 0 ? `${middle} (${least} to ${most})` : 'none';
}

const reached = (trials: Trial[]): number => trials.filter((trial) => trial.reached[0]).length;
const refusals = (trials: Trial[]): number => trials.reduce((sum, trial) => sum + trial.refusals, 0);

export function figures(plan: Plan, field: Field): Record<string, object> {
  const rows = Object.entries(NAMES).map(([key, name]) => {
    const trials: Trial[] = field[key];
    const row = {
      'first step, s': seconds(trials, 'firstStep'),
      'report, s': seconds(trials, 'report'),
      reports: sorted(trials, 'report').length,
      'tokens in': Math.round(median(trials, 'inputTokens')),
      'tokens out': Math.round(median(trials, 'outputTokens')),
      cents: Number((100 * median(trials, 'costUsd')).toFixed(3)),
      refusals: refusals(trials),
      'answer reached': reached(trials),
      "parts' answers reached": trials.flatMap((trial) => trial.reached.filter(Boolean)).length,
      'claims judged': median(trials, 'judged'),
    };
    return [`${plan}: ${name}`, row];
  });
  return Object.fromEntries(rows);
}

export function targets({ onePass, loop, chat, terminal }: Field, free: Field): Record<string, object> {
  const faster = Math.min(median(onePass, 'report'), median(loop, 'report'));
  const time = (trials: Trial[], against: number): string => (median(trials, 'report') / against).toFixed(3);
  const cost = (trials: Trial[]): string => (median(chat, 'costUsd') / median(trials, 'costUsd')).toFixed(3);
  const rows = [
    ['The floor, s', seconds(chat, 'floor'), ''],
    ['Time against the faster baseline, in chat', time(chat, faster), '0.5; 0.6 at most'],
    ['Time against the floor, in chat', time(chat, median(chat, 'floor')), ''],
    ['Time against the floor, start-up included', time(terminal, median(terminal, 'floor')), '1.15 at most'],
    ["Cost against the loop's", cost(loop), '0.6 at most'],
    ["Cost against one pass's", cost(onePass), '0.75 at most'],
    ['The answer reaches the writer', `${reached(chat)}`, `${Math.max(reached(onePass), reached(loop))} at least`],
    ['First visible step in chat, s', seconds(chat, 'firstStep'), 'under 0.5'],
    ['CPU time in a running bot, s', seconds(chat, 'cpu'), 'under 0.5'],
    ['Free limits: refusals', `${refusals([...free.chat, ...free.terminal])}`, 'none'],
    ['Free limits: the report in chat, s', seconds(free.chat, 'report'), 'under 10'],
  ];
  return Object.fromEntries(rows.map(([name, measured, target]) => [name, { measured, target }]));
}
