import { access, constants, stat, writeFile } from 'node:fs/promises';
import { dirname, extname, parse } from 'node:path';
import { printable } from '../adapters/terminal/printable.ts';
import { saveFile } from '../adapters/terminal/save-file.ts';
import { showSteps } from '../adapters/terminal/step-display.ts';
import { costLine } from '../src/chat/answer.ts';
import { FootnoteError } from '../src/core/errors.ts';
import { FORMATS, type Format, renderReport } from '../src/reports/formats/render.ts';
import { toJson } from '../src/reports/json.ts';
import { toMarkdown } from '../src/reports/markdown.ts';
import type { Report } from '../src/reports/report.ts';
import { readContext } from '../src/runs/local-files.ts';
import { runLocally } from '../src/runs/run-locally.ts';
import { openServices } from '../src/runs/services.ts';
import { researchTask } from '../src/runs/tasks.ts';
import { interruption } from './interruption.ts';
import { loadSettings } from './settings.ts';
import { beforeWork, parseArguments, UsageError } from './usage.ts';

const options = {
  depth: { type: 'string' },
  rounds: { type: 'string' },
  site: { type: 'string' },
  since: { type: 'string' },
  context: { type: 'string', multiple: true },
  'no-web': { type: 'boolean' },
  format: { type: 'string' },
  out: { type: 'string' },
  json: { type: 'boolean' },
} as const;

export async function main(args: string[]): Promise<void> {
  const { values, positionals } = parseArguments({ args, options, allowPositionals: true });
  const { context = [], out, json } = values;
  const web = !values['no-web'];

  const { task, files, services } = await beforeWork(async () => {
    const format = values.format ?? FORMATS.find((name) => out?.toLowerCase().endsWith(`.${name}`));
    const task = researchTask(positionals.join(' '), { ...values, format, web }, Date.now());
    if (!web && context.length === 0) throw new UsageError('--no-web leaves nothing to read. Add --context PATH.');
    if (out !== undefined) await checkWritable(out);
    return { task, files: await readContext(context), services: await openServices(loadSettings()) };
  });

  const steps = showSteps(process.stderr);
  const { report, run } = await runLocally(task, { files, signal: interruption(), onEvent: steps.onEvent }, services)
    .finally(() => steps.finish(false))
    .finally(services.close);
  console.error(`${costLine(report.usage, performance.now())} · run ${run.id}\n`);

  const { format = 'md' } = task;
  if (json) console.log(JSON.stringify(toJson(report), null, 2));
  if (out !== undefined || format !== 'md') await save(report, format, out);
  else if (!json) printReport(report);
}

function printReport(report: Report): void {
  process.stdout.write(printable(toMarkdown(report)));
}

/** Found out now, it costs no run. */
async function checkWritable(path: string): Promise<void> {
  const existing = await stat(path).catch(() => undefined);
  if (!path || existing?.isDirectory()) throw new UsageError(`--out needs a file's name, and "${path}" is not one.`);
  await access(existing ? path : dirname(path), constants.W_OK).catch(() => {
    throw new UsageError(`I can't write ${path}. Check that its folder exists and that you may write there.`);
  });
}

/** Without `out`, or when the file had to be of another kind, it gets a name that no file has. */
async function save(report: Report, format: Format, out: string | undefined): Promise<void> {
  const { file, note } = await renderReport(report, format);
  if (note) console.error(note);
  const { dir, name } = parse(out ?? file.name);
  try {
    const isAsAsked = out !== undefined && extname(file.name) === `.${format}`;
    if (isAsAsked) await writeFile(out, file.bytes);
    console.error(
      `Saved to ${isAsAsked ? out : await saveFile({ ...file, name: name + extname(file.name) }, dir || '.')}`,
    );
  } catch {
    printReport(report);
    throw new FootnoteError(`I can't write ${out ?? file.name}, so the report went to stdout.`);
  }
}
