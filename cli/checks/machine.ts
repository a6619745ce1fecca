import { MINUTE } from '../../src/core/clock.ts';
import { drawable, MissingFont } from '../../src/reports/charts/fonts.ts';
import { databaseIn, openServices, type ServiceSettings } from '../../src/runs/services.ts';
import { openSqliteStore } from '../../src/store/sqlite.ts';
import { runPython } from '../../src/workspace/sandbox.ts';
import { openWorkspace } from '../../src/workspace/workspace.ts';
import { type Finding, fault, listOf, note, ok } from './check.ts';

const SAMPLES = { Arabic: 'ع', Chinese: '汉', Japanese: 'あ', Korean: '한', Hindi: 'ह', Thai: 'ท' };

export async function checkStore({ home, redisUrl }: ServiceSettings): Promise<Finding> {
  const services = await openServices({ home, redisUrl });
  const where = redisUrl ? `Redis at ${new URL(redisUrl).host}` : databaseIn(services.home.folder);
  try {
    await services.store.table('doctor').set('probe', true, MINUTE);
    return ok(`${where} can be written.`);
  } catch {
    return fault(`${where} can't be written. Check that it has room, and that Footnote may write to it.`);
  } finally {
    await services.close();
  }
}

export async function checkSandbox(signal: AbortSignal): Promise<Finding> {
  const store = openSqliteStore(':memory:');
  const { output } = await runPython(openWorkspace(store, 'doctor'), 'print(6 * 7)', signal).finally(store.close);
  if (output.trim() === '42') return ok('Python runs.');
  return fault('Python does not run. Check that this machine has 1 GB of memory free, and reinstall Footnote.');
}

export async function checkFonts(): Promise<Finding> {
  const missing: string[] = [];
  for (const [language, sample] of Object.entries(SAMPLES)) {
    await drawable(sample).catch((error) => {
      if (!(error instanceof MissingFont)) throw error;
      missing.push(language);
    });
  }
  if (missing.length === 0) return ok(`PDFs and charts can also show ${listOf(Object.keys(SAMPLES))}.`);
  return note(`PDFs and charts can't show ${listOf(missing)}. If you need them, install the Noto fonts.`);
}
