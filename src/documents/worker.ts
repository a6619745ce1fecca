import { parentPort } from 'node:worker_threads';
import { type Input, type Job, perform } from './parse.ts';

parentPort?.on('message', async ({ job, input }: { job: Job; input: Input }) => {
  // A Buffer crosses between threads as a plain Uint8Array.
  const { buffer, byteOffset, byteLength } = input.bytes;
  parentPort?.postMessage(await perform(job, { ...input, bytes: Buffer.from(buffer, byteOffset, byteLength) }));
});
