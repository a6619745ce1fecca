import { FootnoteError } from '../src/core/errors.ts';
import { type Format, renderReport } from '../src/reports/formats/render.ts';
import type { Report } from '../src/reports/report.ts';
import { earlierOf } from '../src/research/brief.ts';
import { loadRun, type Run, reportOf } from '../src/runs/run.ts';
import type { Click, Context } from './command.ts';

const GONE = 'I no longer have that run. Please ask again.';

/** The run that a button stands under. A button that was copied to another channel opens nothing. */
export async function clickedRun(id: string, { request, services }: Context): Promise<Run> {
  const run = await loadRun(services.store, id);
  if (!run || run.place.channel !== request.place.channel) throw new FootnoteError(GONE);
  return run;
}

/** The run's own report, or the last one that the agent made along the way. */
function reportIn(run: Run): Report {
  const report = reportOf(run);
  if (!report) throw new FootnoteError(GONE);
  const made = run.ending?.kind === 'answered' ? run.ending.reports.at(-1) : undefined;
  return made ? { ...made, usage: report.usage } : report;
}

function attachAs(format: Format): Click {
  return async (id, context) => {
    const run = await clickedRun(id, context);
    const report = reportIn(run);
    const { file, note } = await renderReport(report, format);
    const attachments = { files: [{ ...file, report }], notes: note ? [note] : [] };
    return { kind: 'attach', to: run, key: `${id}:${format}`, attachments };
  };
}

export const runButtons: Record<string, Click> = {
  stop: async (id, context) => ({ kind: 'stop', run: await clickedRun(id, context) }),

  async retry(id, context) {
    const run = await clickedRun(id, context);
    return { kind: 'run', task: run.task, after: run, again: true };
  },

  async deeper(id, context) {
    const run = await clickedRun(id, context);
    const { task } = run;
    if (task.kind !== 'research') throw new FootnoteError(GONE);
    const options = { ...task.options, depth: task.options.depth === 'quick' ? 'standard' : 'deep' } as const;
    return { kind: 'run', task: { ...task, options, earlier: earlierOf(reportIn(run)) }, after: run, again: true };
  },

  pdf: attachAs('pdf'),
  docx: attachAs('docx'),
  html: attachAs('html'),
};
