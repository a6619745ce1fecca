import { setImmediate } from 'node:timers/promises';
import type { Worker } from 'node:worker_threads';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { MINUTE } from '../../src/core/clock.ts';
import { readDocument } from '../../src/documents/read-document.ts';
import { tablesOf } from '../../src/workspace/tables.ts';
import type { Workspace } from '../../src/workspace/workspace.ts';
import { ledger, ledgerWorkbook, MB } from '../runs/large-files.ts';

/** The clock is moved before a thread can answer, so any file is too slow. */
const SLOW = ledgerWorkbook(MB);
const TOO_SLOW = "I can't read slow.xlsx: it took over 60 seconds. Send the part that matters.";

const read = (name: string, bytes: Uint8Array) =>
  readDocument(bytes, { name }).then(
    ({ text }) => text,
    ({ message }) => message,
  );
const nextThread = () => new Promise<Worker>((resolve) => process.once('worker', resolve));

async function started(files: number) {
  while (vi.getTimerCount() < files) await setImmediate();
}

beforeEach(() => void vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] }));
afterEach(() => void vi.runOnlyPendingTimers().useRealTimers());

it('refuses a file after a minute, and by then its thread has ended', async () => {
  const reading = read('slow.xlsx', SLOW);
  const thread = await nextThread();
  vi.advanceTimersByTime(MINUTE - 1);
  expect(vi.getTimerCount()).toBe(1);
  vi.advanceTimersByTime(1);
  expect(await reading).toBe(TOO_SLOW);
  expect(thread.threadId).toBe(-1);
});

it('does not count the time that a file waits for its turn', async () => {
  const slow = Array.from({ length: 4 }, () => read('slow.xlsx', SLOW));
  await started(4);
  const waiting = read('ledger.csv', ledger(MB / 4));
  vi.advanceTimersByTime(MINUTE);
  expect(await Promise.all(slow)).toEqual(Array(4).fill(TOO_SLOW));
  vi.advanceTimersByTime(MINUTE - 1);
  expect(await waiting).toContain('| Item 1 |');
});

it('spends no second minute on the same spreadsheet in one turn', async () => {
  const workspace = {} as Workspace;
  const tables = () =>
    tablesOf(workspace, 'slow.xlsx', SLOW, new AbortController().signal).catch(({ message }) => message);
  const first = tables();
  await started(1);
  vi.advanceTimersByTime(MINUTE);
  expect(await first).toBe(TOO_SLOW);
  expect(await tables()).toBe(TOO_SLOW);
});
