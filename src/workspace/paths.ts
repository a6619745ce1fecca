import { posix } from 'node:path';
import { FootnoteError } from '../core/errors.ts';
import { clip } from '../core/words.ts';

export const FOLDERS = ['uploads', 'workspace', 'outputs'];

const MAX_PATH_LENGTH = 500;
const MAX_NAME_LENGTH = 255;
const FILES_NAMED = 30;
const UNPRINTABLE = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu;

function stepsOf(path: string): string[] {
  const refuse = (cause: string): never => {
    throw new FootnoteError(
      `"${clip(path.replace(UNPRINTABLE, ' '), 80)}" ${cause}. Name a file in uploads/, workspace/ or outputs/, such as outputs/report.md.`,
    );
  };
  const tidy = path.normalize('NFC').replaceAll('\\', '/').split('/');
  const relative = posix.join('.', ...tidy.map((step) => step.trim()));
  const steps = relative.split('/');
  if (steps[0] === '..') refuse('is outside the workspace');
  if (relative === '.' || FOLDERS.includes(relative) || /[\\/]\s*$/.test(path)) refuse('is a folder');
  if (relative.search(UNPRINTABLE) >= 0) refuse('has a control character in it');
  if (relative.replace(/^workspace\//, '').length > MAX_PATH_LENGTH) refuse('is too long');
  return steps;
}

/** The one spelling of a path. What is in none of the three folders belongs in `workspace/`. */
export function normalisePath(path: string): string {
  const [first = '', ...rest] = stepsOf(path);
  const folder = rest.length > 0 && FOLDERS.find((name) => name === first.toLowerCase());
  return [...(folder ? [folder] : ['workspace', first]), ...rest].join('/');
}

/** The file that a path means. A path without its folder will do, as long as only one file ends that way. */
export function findFile<File extends { path: string }>(files: File[], path: string): File {
  const wanted = normalisePath(path);
  const ending = `/${stepsOf(path).join('/')}`;
  const alike = files.filter((file) => file.path.endsWith(ending));
  const found = files.find((file) => file.path === wanted) ?? (alike.length === 1 ? alike[0] : undefined);
  if (found) return found;

  const problem = alike.length > 0 ? 'More than one file is called' : 'There is no file';
  const names = (alike.length > 0 ? alike : files).map((file) => file.path);
  const more = names.length > FILES_NAMED ? ` and ${names.length - FILES_NAMED} more` : '';
  const others =
    names.length > 0 ? `There are: ${names.slice(0, FILES_NAMED).join(', ')}${more}.` : 'There are no files yet.';
  throw new FootnoteError(`${problem} ${ending.slice(1)}. ${others}`);
}

/** The folders that a path runs through, outermost first. */
export function foldersOf(path: string): string[] {
  return [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));
}

/** Where an attachment goes. The second file of one name is `name (2).ext`. */
export function uploadPath(name: string, copy: number): string {
  const plain = name.replace(UNPRINTABLE, ' ').replace(/[\\/]/g, '_').normalize('NFC').trim();
  const whole = /^\.*$/.test(plain) ? 'file' : plain;
  const extension = whole.match(/(?<=.)(?:\.tar)?\.\w{1,10}$/)?.[0] ?? '';
  const stem = whole.slice(0, whole.length - extension.length);
  const short = stem.length > MAX_NAME_LENGTH ? clip(stem, MAX_NAME_LENGTH) : stem;
  return normalisePath(`uploads/${short}${copy > 1 ? ` (${copy})` : ''}${extension}`);
}
