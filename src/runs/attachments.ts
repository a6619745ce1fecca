import { posix } from 'node:path';
import { conversationKey } from '../core/place.ts';
import type { NamedFile } from '../core/request.ts';
import { chartsOf } from '../reports/charts/charts-of.ts';
import { fileNameFor } from '../reports/file-name.ts';
import { type Format, renderReport } from '../reports/formats/render.ts';
import type { Report } from '../reports/report.ts';
import type { Store } from '../store/store.ts';
import { openWorkspace } from '../workspace/workspace.ts';
import type { Result, Run } from './run.ts';

const CHARTS_SHOWN = 2;

export interface Attachments {
  /** `report` is the report that a file holds, to be sent as text where no file can be. */
  files: (NamedFile & { report?: Report })[];
  notes: string[];
}

/** The files that go with an answer: itself in full, the reports made for it, and what is new in `outputs/`. */
export async function attachmentsOf(
  result: Result,
  { place, task }: Run,
  store: Store,
  { withAnswer = true } = {},
): Promise<Attachments> {
  const workspace = openWorkspace(store, conversationKey(place));
  const { report, reports, outputs } = result;
  const all = [
    ...(withAnswer && hasMoreToShow(result) ? [report] : []),
    ...reports.map((made) => ({ ...made, usage: report.usage })),
  ];
  const [rendered, charts, files] = await Promise.all([
    Promise.all(all.map((each) => render(each, task.format ?? 'md'))),
    Promise.all(all.map(picturesOf)),
    Promise.all(outputs.map(async (path) => ({ name: posix.basename(path), bytes: await workspace.read(path) }))),
  ]);
  return {
    files: [...rendered.map(({ file }) => file), ...charts.flat(), ...files],
    notes: rendered.flatMap(({ note }) => note ?? []),
  };
}

async function render(report: Report, format: Format): Promise<{ file: Attachments['files'][0]; note?: string }> {
  const { file, note } = await renderReport(report, format);
  return { file: { ...file, report }, note };
}

/** A report's charts, to show in the thread. One that cannot be drawn is no loss, since its table is in the report. */
async function picturesOf(report: Report): Promise<NamedFile[]> {
  const pictures = chartsOf(report)
    .slice(0, CHARTS_SHOWN)
    .map(async ({ chart }) => {
      const { drawChart } = await import('../reports/charts/draw-chart.ts');
      return { name: fileNameFor(chart.title, 'png'), bytes: await drawChart(chart, report.language) };
    });
  return (await Promise.allSettled(pictures)).flatMap((each) => (each.status === 'fulfilled' ? each.value : []));
}

/** A short answer stands whole in chat. Its file is for its quotes, unless the asker is getting other files to read. */
function hasMoreToShow({ report, reports, outputs }: Result): boolean {
  if (report.kind !== 'answer') return true;
  const hasQuotes = report.sources.some(({ kind }) => kind === 'page' || kind === 'file');
  return report.leftOut.length > 0 || (hasQuotes && reports.length + outputs.length === 0);
}
