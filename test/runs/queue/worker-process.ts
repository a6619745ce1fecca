// A worker that prints what happens to its jobs. "endless" ones wait for their signal, and the others take a moment.
import { once } from 'node:events';
import { writeSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { openQueue } from './open.ts';

const say = (line: string) => writeSync(1, `${line}\n`);
const queue = await openQueue(process.argv[2]);
queue.work(async ({ id, attempt }, signal) => {
  say(`start ${id} ${attempt}`);
  if (!id.startsWith('endless')) await setTimeout(20);
  else if (!signal.aborted) await once(signal, 'abort');
  say(`end ${id} ${signal.reason?.constructor.name ?? 'done'}`);
});

// No call to `exit`: a closed queue must leave nothing that keeps the process alive.
process.stdin.resume().on('end', queue.close);
say('ready');
