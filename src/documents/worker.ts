import { parentPort } from 'node:worker_threads';
import { type Input, type Job, jobs } from './parse.ts';
import { reasonFor } from './unreadable.ts';

parentPort?.on('message', async ({ job, input }: { job: Job; input: Input }) => {
  try {
    // A Buffer crosses between threads as a plain Uint8Array.
    parentPort?.postMessage({ result: await jobs[job]({ ...input, bytes: Buffer.from(input.bytes) }) });
  } catch (error) {
    parentPort?.postMessage({ reason: reasonFor(error) });
  }
});
