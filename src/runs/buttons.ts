import type { Button } from '../chat/adapter.ts';
import type { Result, Run } from './run.ts';

const LABELS = {
  stop: 'Stop',
  retry: 'Retry',
  deeper: 'Go deeper',
  pdf: 'PDF',
  docx: 'DOCX',
  html: 'HTML',
  trace: 'How I got this',
};

/** Its action is its name and the run's id. */
export function runButton(name: keyof typeof LABELS, { id }: Run): Button {
  return { label: LABELS[name], action: `${name}:${id}`, danger: name === 'stop' };
}

export function offerButtons({ id }: Run, { offers = [] }: Result['report']): Button[] {
  return offers.map(({ label }, position) => ({ label, action: `offer:${id}:${position}` }));
}

export function answerButtons(run: Run, report: Result['report']): Button[] {
  return [...offerButtons(run, report), ...reportButtons(run, report)];
}

function reportButtons(run: Run, report: Result['report']): Button[] {
  if (report.sources.length === 0) return [];
  if (run.task.kind !== 'research') return [runButton('trace', run)];
  const formats = (['pdf', 'docx', 'html'] as const).filter((format) => format !== run.task.format);
  const canGoDeeper = report.kind !== 'quotes';
  return [...(canGoDeeper ? (['deeper'] as const) : []), ...formats, 'trace' as const].map((name) =>
    runButton(name, run),
  );
}
