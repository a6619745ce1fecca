import { access, constants, stat, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { readContext } from '../adapters/terminal/context-files.ts';
import { printable } from '../adapters/terminal/printable.ts';
import { showSteps } from '../adapters/terminal/step-display.ts';
import { costLine } from '../src/chat/answer.ts';
import { FootnoteError } from '../src/core/errors.ts';
import { toJson } from '../src/reports/json.ts';
import { toMarkdown } from '../src/reports/markdown.ts';
import { checkQuestion, parseOptions } from '../src/research/options.ts';
import { runLocally } from '../src/runs/run-locally.ts';
import { openServices } from '../src/runs/services.ts';
import { loadSettings } from './settings.ts';
import { beforeWork, parseArguments, UsageError } from './usage.ts';

const options = {
  depth: { type: 'string' },
  site: { type: 'string' },
  since: { type: 'string' },
  context: { type: 'string', multiple: true },
  'no-web': { type: 'boolean' },
  format: { type: 'string', default: 'md' },
  out: { type: 'string' },
  json: { type: 'boolean' },
} as const;

export async function main(args: string[]): Promise<void> {
  const startedAt = Date.now();
  const { values, positionals } = parseArguments({ args, options, allowPositionals: true });
  const { context = [], out, format } = values;
  const web = !values['no-web'];

  const { task, files, services } = await beforeWork(async () => {
    const question = checkQuestion(positionals.join(' '));
    const task = { kind: 'research', question, options: parseOptions({ ...values, web }, startedAt) } as const;
    if (format !== 'md') throw new UsageError(`"${format}" is not a format. Use md.`);
    if (!web && context.length === 0) throw new UsageError('--no-web leaves nothing to read. Add --context PATH.');
    if (out !== undefined) await checkWritable(out);
    return { task, files: await readContext(context), services: openServices(loadSettings()) };
  });

  const steps = showSteps(process.stderr);
  const signal = interruption();
  const report = await runLocally(task, files, services, { signal, onEvent: steps.onEvent })
    .catch((error: unknown) => Promise.reject(signal.aborted ? signal.reason : error))
    .finally(steps.finish)
    .finally(services.close);

  console.error(`${costLine(report.usage, Date.now() - startedAt)}\n`);
  const markdown = printable(toMarkdown(report));
  if (values.json) console.log(JSON.stringify(toJson(report), null, 2));
  if (out !== undefined) await save(out, markdown);
  else if (!values.json) process.stdout.write(markdown);
}

function interruption(): AbortSignal {
  const controller = new AbortController();
  process.once('SIGINT', () => {
    process.exitCode = 130;
    controller.abort(new FootnoteError('Stopped.'));
  });
  return controller.signal;
}

/** Found out now, it costs no run. */
async function checkWritable(path: string): Promise<void> {
  const existing = await stat(path).catch(() => undefined);
  if (!path || existing?.isDirectory()) throw new UsageError(`--out needs a file's name, and "${path}" is not one.`);
  await access(existing ? path : dirname(path), constants.W_OK).catch(() => {
    throw new UsageError(`I can't write ${path}. Check that its folder exists and that you may write there.`);
  });
}

async function save(path: string, markdown: string): Promise<void> {
  try {
    await writeFile(path, markdown);
    console.error(`Saved to ${path}`);
  } catch (error) {
    process.stdout.write(markdown);
    throw new FootnoteError(
      `I can't write ${path} (${(error as NodeJS.ErrnoException).code}), so the report went to stdout.`,
    );
  }
}
