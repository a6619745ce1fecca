import { once } from 'node:events';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { Worker } from 'node:worker_threads';

const require = createRequire(import.meta.url);

export const FONT_FOLDER = join(dirname(require.resolve('dejavu-fonts-ttf/package.json')), 'ttf');

// Plain JavaScript, since a worker does not inherit the loader that runs TypeScript in a checkout.
// The compiler can open no file but the bundled fonts, and forgets each document once it is set.
const WORKER = `
const { parentPort, workerData: { library, fonts } } = require('node:worker_threads');
const typst = require(library).NodeCompiler.create({ workspace: fonts, fontArgs: [{ fontPaths: [fonts] }] });
parentPort.on('message', ({ source, data, pdfStandard }) => {
  try {
    parentPort.postMessage({ pdf: typst.pdf({ mainFileContent: source, inputs: { data } }, { pdfStandard }) });
  } catch (error) {
    parentPort.postMessage({ refusal: String(error) });
  }
  typst.evictCache(0);
});`;

type Outcome = { pdf: Uint8Array } | { refusal: string };

let worker: Worker | undefined;
let queue: Promise<unknown> = Promise.resolve();

/**
 * Runs Typst code, which finds `data` as JSON in `sys.inputs.data`. A long report takes over a second, which would
 * hold up every chat, so the work is done on another thread.
 */
export function typeset(source: string, data: unknown, pdfStandard?: 'a-2b'): Promise<Outcome> {
  const outcome = queue.then(async () => {
    const library = require.resolve('@myriaddreamin/typst-ts-node-compiler');
    worker ??= new Worker(WORKER, { eval: true, execArgv: [], workerData: { library, fonts: FONT_FOLDER } });
    worker.ref();
    worker.postMessage({ source, data: JSON.stringify(data), pdfStandard });
    const [message] = await once(worker, 'message');
    worker.unref();
    return message;
  });
  queue = outcome.catch(() => {
    worker = undefined;
  });
  return outcome;
}
