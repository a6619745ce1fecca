import { expect, it, vi } from 'vitest';
import { createRequestReader } from '../../src/documents/request-reader.ts';
import { book, MB } from '../runs/large-files.ts';

const { signal } = new AbortController();
const stored = (name, bytes) => ({ name, size: bytes.length, load: vi.fn(async () => bytes) });
const notes = (name, megabytes) => stored(name, Buffer.alloc(megabytes * MB, 'a'));

it('names a file that does not fit without loading it, and reads a smaller one after it', async () => {
  const read = createRequestReader();
  const files = [notes('first.txt', 11), notes('second.txt', 50), notes('third.txt', 1)];
  expect(await Promise.allSettled(files.map((file) => read(file, signal)))).toMatchObject([
    { status: 'fulfilled' },
    { reason: { message: expect.stringMatching(/second\.txt: one request reads 60 MB in all.*on its own/) } },
    { status: 'fulfilled' },
  ]);
  expect(files[1].load).not.toHaveBeenCalled();
});

it('counts the text of a PDF, and not its pictures', async () => {
  const read = createRequestReader();
  const illustrated = stored('report.pdf', book(1, 35 * MB));
  await read(illustrated, signal);
  expect((await read(illustrated, signal)).text).toContain('The ');
});
