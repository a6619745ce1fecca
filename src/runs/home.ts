import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { FootnoteError } from '../core/errors.ts';
import { takeTurns } from '../core/take-turns.ts';
import { count } from '../core/words.ts';
import { readDocument } from '../documents/read-document.ts';
import type { Material } from '../research/brief.ts';
import { walk } from './local-files.ts';

/** What the operator has put in `FOOTNOTE_HOME`. A change there takes effect with the next question. */
export interface Home {
  folder: string;
  /** The standing instructions of `boot.md`. */
  boot(): Promise<string>;
  /** The files of `knowledge/`, and a note for each that cannot be read. */
  knowledge(): Promise<{ material: Material[]; notes: string[] }>;
}

/** It goes into every prompt. */
const MAX_BOOT_LENGTH = 6000;
const MAX_KNOWLEDGE_FILES = 2000;

export function openHome(folder: string): Home {
  /** Ranking remembers its work by object, so a file that has not changed keeps its own. */
  let parsed = new Map<string, Promise<Material | string>>();

  async function knowledge(): ReturnType<Home['knowledge']> {
    const files: typeof parsed = new Map();
    const inTurn = takeTurns();
    try {
      for await (const { path, name, size, changedAt } of walk(join(folder, 'knowledge'), 'knowledge')) {
        if (files.size === MAX_KNOWLEDGE_FILES) {
          files.set('', Promise.resolve(`I use only the first ${count(files.size, 'file')} of knowledge/.`));
          break;
        }
        const key = `${changedAt} ${size} ${path}`;
        files.set(key, parsed.get(key) ?? inTurn(() => readKnowledge(path, name)));
      }
    } catch (error) {
      if (!isMissing(error)) throw unreadable('knowledge/', error);
    }
    parsed = files;
    const all = await Promise.all(files.values());
    return {
      material: all.filter((item) => typeof item !== 'string'),
      notes: all.filter((item) => typeof item === 'string'),
    };
  }

  return { folder, knowledge, boot: () => readBoot(join(folder, 'boot.md')) };
}

async function readKnowledge(path: string, name: string): Promise<Material | string> {
  try {
    const { text, published } = await readDocument(await readFile(path), { name });
    return { source: { kind: 'file', title: name, published }, text };
  } catch (error) {
    return unreadable(name, error).message;
  }
}

async function readBoot(path: string): Promise<string> {
  const bytes = await readFile(path).catch((error: unknown) => {
    if (!isMissing(error)) throw unreadable('boot.md', error);
  });
  if (!bytes?.toString().trim()) return '';
  const { text } = await readDocument(bytes, { name: 'boot.md' });
  if (text.length <= MAX_BOOT_LENGTH) return text;
  throw new FootnoteError(
    `boot.md has ${count(text.length, 'character')}, and the limit is ${MAX_BOOT_LENGTH.toLocaleString('en')}. Move facts to knowledge/ and procedures to skills/.`,
  );
}

function isMissing(error: unknown): boolean {
  return (error as NodeJS.ErrnoException).code === 'ENOENT';
}

function unreadable(name: string, error: unknown): FootnoteError {
  if (error instanceof FootnoteError) return error;
  return new FootnoteError(`I can't read ${name} (${(error as NodeJS.ErrnoException).code}). Check who may read it.`);
}
