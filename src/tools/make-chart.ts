import { posix } from 'node:path';
import { z } from 'zod';
import { defineTool, type ToolContext } from '../agent/tool.ts';
import { FootnoteError } from '../core/errors.ts';
import { clip } from '../core/words.ts';
import { type Chart, describe } from '../reports/charts/chart.ts';
import { chartFromTable } from '../reports/charts/chart-from-table.ts';
import { drawChart } from '../reports/charts/draw-chart.ts';
import { fileNameFor } from '../reports/file-name.ts';
import { tablesOf } from '../workspace/tables.ts';

const input = z.object({
  type: z.enum(['bar', 'line', 'scatter', 'pie']),
  title: z.string(),
  data: z.string(),
  x: z.string(),
  y: z.array(z.string()).min(1),
});

export const makeChart = defineTool({
  name: 'make_chart',
  description: "Attach a chart. data: a spreadsheet's path, or CSV text. x, y: column names; y is summed by x.",
  input,
  label: ({ title }) => `Drawing ${clip(title, 80)}`,
  async run(request, context) {
    const chart = await chartOf(request, context);
    const png = await drawChart(chart, context.brief.language);
    const path = await context.workspace.write(`outputs/${fileNameFor(request.title, 'png')}`, png);
    // Sums of a file are evidence. Figures that the model typed are not.
    const source = { kind: 'tool', title: `Chart of ${posix.basename(request.data)}` } as const;
    const notes = isInline(request.data) ? [`The figures in the chart “${request.title}” were not checked.`] : [];
    const passages = isInline(request.data) ? [] : [{ source, text: describe(chart) }];
    return { text: `Saved ${path}. It will also show in any report that you write.`, passages, notes, charts: [chart] };
  },
});

function isInline(data: string): boolean {
  return data.trim().includes('\n');
}

/** From the first sheet that has the columns. */
async function chartOf(request: z.infer<typeof input>, { workspace, signal }: ToolContext): Promise<Chart> {
  const { data, x } = request;
  const [name, bytes] = isInline(data) ? ['data.csv', Buffer.from(data.trim())] : [data, await workspace.read(data)];
  const tables = await tablesOf(workspace, name, bytes, signal);
  const table = tables.find(({ header }) => header.includes(x)) ?? tables[0];
  if (!table) throw new FootnoteError(`${name} has no table in it.`);
  return chartFromTable(table, request, signal);
}
