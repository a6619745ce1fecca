import { readFileSync } from 'node:fs';
import { loadavg } from 'node:os';
import { startWorld } from '../test/fakes/world.ts';
import { INTERFACES, type Interface, type World } from './features/interfaces.ts';
import { script, TRIALS, type Trial } from './features/trials.ts';
import { build, timed } from './soak/bot-process.ts';

/** Seconds of CPU used by a process and its ended children; without one, by the ended children of this one. Linux only. */
function cpuOf(pid?: number): number {
  const fields = readFileSync(`/proc/${pid ?? 'self'}/stat`, 'utf8').split(' ');
  return fields.slice(pid ? 13 : 15, 17).reduce((sum, ticks) => sum + Number(ticks), 0) / 100;
}

const cell = (ms: number, cpu: number): string => `${(ms / 1000).toFixed(2)} (${cpu.toFixed(2)})`;

async function measure(trial: Trial, times: number, via: Interface, world: World): Promise<string> {
  const { act, proof, tidy, pid = via.pid } = await trial(times, via, world);
  const { requests, answered } = world.groq;
  requests.length = answered.length = 0;
  const before = cpuOf(pid);
  const shown = cell(await timed(act), cpuOf(pid) - before);
  await tidy?.();
  if (requests.some(({ prompt }) => prompt.includes(proof))) return shown;
  process.exitCode = 1;
  return 'failed';
}

/** One column of the table, by row. */
async function measureAll(name: string, only: RegExp): Promise<Map<string, string>> {
  const world = await startWorld({ plan: 'paid', limits: { tpm: 1e8 }, script });
  const [start, before] = [performance.now(), cpuOf()];
  const via = await INTERFACES[name](world);
  const cells = new Map([['Start-up', cell(performance.now() - start, via.pid ? cpuOf(via.pid) : cpuOf() - before)]]);
  try {
    for (const [feature, trial] of Object.entries(TRIALS)) {
      // The library returns a report as data, and writes no files.
      if (!only.test(feature) || (name === 'Library' && /as (pdf|docx|html)/.test(feature))) continue;
      // What a process loads once is seen in the terminal's column, where every request starts one.
      if (via.pid) await measure(trial, 1, via, world);
      cells.set(feature, await measure(trial, 1, via, world));
      cells.set(`${feature} × 10`, await measure(trial, 10, via, world));
    }
  } finally {
    await via.close();
    await world.close();
  }
  return cells;
}

/** Every feature through every interface, on the built program, with services that answer at once. */
export async function run(features = '', interfaces = ''): Promise<void> {
  build();
  const names = Object.keys(INTERFACES).filter((name) => RegExp(interfaces).test(name));
  const columns: Map<string, string>[] = [];
  const ms = await timed(async () => {
    for (const name of names) columns.push(await measureAll(name, RegExp(features)));
  });
  console.log(`| Seconds (of CPU) | ${names.join(' | ')} |\n${'|---'.repeat(names.length + 1)}|`);
  for (const row of columns[0].keys()) {
    console.log(`| ${row.replace(/.* × 10/, '× 10')} | ${columns.map((cells) => cells.get(row) ?? '-').join(' | ')} |`);
  }
  console.log(`\nThe run took ${Math.round(ms / 1000)} s, at a load of ${loadavg()[1].toFixed(1)}.`);
}
