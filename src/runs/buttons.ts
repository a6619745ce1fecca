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

export function answerButtons(run: Run, { report, reports, outputs }: Result): Button[] {
  const isResearch = run.task.kind === 'research' && report.sources.length > 0;
  const formats = (['pdf', 'docx', 'html'] as const).filter((format) => format !== run.task.format);
  const names = [
    ...(isResearch && report.kind !== 'quotes' ? (['deeper'] as const) : []),
    ...(isResearch || reports.length > 0 ? formats : []),
    ...(report.sources.length + reports.length + outputs.length > 0 ? (['trace'] as const) : []),
  ];
  return [...offerButtons(run, report), ...names.map((name) => runButton(name, run))];
}
