import { writeFile } from 'node:fs/promises';
import { saveFile } from '../adapters/terminal/save-file.ts';
import { DAY } from '../src/core/clock.ts';
import { FootnoteError } from '../src/core/errors.ts';
import type { NamedFile } from '../src/core/request.ts';
import { clip } from '../src/core/words.ts';
import { loadRun, RUN_LIFETIME } from '../src/runs/run.ts';
import { openServices } from '../src/runs/services.ts';
import { clearanceAtTheMachine } from '../src/runs/trace/clearance.ts';
import { tracePage } from '../src/runs/trace/trace-page.ts';
import type { Store } from '../src/store/store.ts';
import { loadSettings } from './settings.ts';
import { beforeWork, parseArguments, UsageError } from './usage.ts';

export async function main(args: string[]): Promise<void> {
  const { values, positionals } = parseArguments({
    args,
    options: { out: { type: 'string' } },
    allowPositionals: true,
  });
  const [id, ...others] = positionals;
  if (!id || others.length > 0) {
    throw new UsageError('Give one run id. It is printed after a report, and the log has it for each run in chat.');
  }
  const services = await beforeWork(() => openServices(loadSettings()));
  const file = await pageOf(id, services.store).finally(services.close);
  console.error(`Saved to ${await save(file, values.out)}`);
}

async function pageOf(id: string, store: Store): Promise<NamedFile> {
  const run = await loadRun(store, id);
  if (run) return tracePage(store, run, clearanceAtTheMachine(run));
  throw new FootnoteError(
    `I have no run "${clip(id, 40)}". Check the id and FOOTNOTE_HOME; runs are kept for ${RUN_LIFETIME / DAY} days.`,
  );
}

async function save(file: NamedFile, out: string | undefined): Promise<string> {
  if (out === undefined) return saveFile(file, '.');
  await writeFile(out, file.bytes).catch(({ code }: NodeJS.ErrnoException) => {
    throw new FootnoteError(`I can't write "${out}" (${code}). Give --out a file in a folder that you may write to.`);
  });
  return out;
}
