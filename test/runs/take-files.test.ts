import { expect, it } from 'vitest';
import { FootnoteError } from '../../src/core/errors.ts';
import { takeFiles } from '../../src/runs/take-files.ts';
import { MB } from './large-files.ts';

/** Only sizes pass between the platform and the workspace here, so hundreds of megabytes cost nothing. */
async function take(sizes: Record<string, number>, { before = {}, broken = '' } = {}) {
  const story: string[] = [];
  const kept = Object.entries<number>(before).map(([name, size]) => ({ path: `uploads/${name}`, size: size * MB }));
  const workspace = {
    list: async () => kept,
    upload: async ({ name, bytes }) => kept.push({ path: `uploads/${name}`, size: bytes.length }) && name,
  };
  async function download({ name, size }) {
    story.push(name);
    if (name === broken) throw new FootnoteError(`I can't download ${name}.`);
    return { length: size };
  }
  const files = Object.entries(sizes).map(([name, size]) => ({ id: name, name, size: size * MB }));
  const run = { signal: new AbortController().signal, emit: ({ label }) => story.push(label) };
  return { story, ...(await takeFiles(files, workspace, { download }, run)) };
}

const REFUSAL = expect.stringMatching(/^I left out b \(90 MB\)\. A conversation can hold 500 MB/);

it('names a file that will not fit before any download, and keeps those before and after it', async () => {
  expect(await take({ a: 90, b: 90, c: 10 }, { before: { old: 400 } })).toMatchObject({
    story: [REFUSAL, 'a', 'c'],
    paths: ['a', 'c'],
    notes: [REFUSAL],
  });
});

it('gives the room of a download that failed to the next file', async () => {
  expect(await take({ a: 90, b: 90 }, { before: { old: 400 }, broken: 'a' })).toMatchObject({
    story: [REFUSAL, 'a', 'b', 'Found room for b'],
    notes: ["I can't download a."],
  });
});

it('takes a file again that a full workspace already holds', async () => {
  expect(await take({ a: 90 }, { before: { old: 400, a: 90 } })).toMatchObject({ paths: ['a'], notes: [] });
});
