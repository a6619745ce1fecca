import { DAY } from '../core/clock.ts';
import { FootnoteError } from '../core/errors.ts';
import { count } from '../core/words.ts';

export const MB = 1024 * 1024;
export const MAX_FILE_BYTES = 100 * MB;
const MAX_WORKSPACE_BYTES = 500 * MB;
export const MAX_FILES = 1000;
export const KEPT_FOR = 30 * DAY;

export const megabytes = (bytes: number): string => `${Math.ceil(bytes / MB).toLocaleString('en')} MB`;

/** Takes a size rather than bytes, so that a file can be refused before it is downloaded. */
export function checkFileSize({ path, size }: { path: string; size: number }): void {
  if (size <= MAX_FILE_BYTES) return;
  throw new FootnoteError(
    `${path} is ${megabytes(size)}, and a file can be ${megabytes(MAX_FILE_BYTES)} at most. Split it, or keep only the part that matters.`,
  );
}

/** `outcome` leads the refusal. */
export function checkTotals(files: { size: number }[], outcome = ''): void {
  const cure = 'Delete some files, or start a new conversation.';
  if (files.length > MAX_FILES)
    throw new FootnoteError(`${outcome}A conversation can hold ${count(MAX_FILES, 'file')} at most. ${cure}`);
  if (files.reduce((total, { size }) => total + size, 0) > MAX_WORKSPACE_BYTES)
    throw new FootnoteError(
      `${outcome}A conversation can hold ${megabytes(MAX_WORKSPACE_BYTES)} of files at most. ${cure}`,
    );
}
