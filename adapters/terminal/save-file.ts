import { mkdir, writeFile } from 'node:fs/promises';
import { join, parse } from 'node:path';
import { FootnoteError } from '../../src/core/errors.ts';
import type { NamedFile } from '../../src/core/request.ts';

/** The terminal's way to attach a file. It never replaces one, and returns the path. */
export async function saveFile({ name, bytes }: NamedFile, folder: string): Promise<string> {
  const { name: stem, ext } = parse(name.replace(/[\\/:*?"<>|]/g, '_'));
  for (let copy = 1; ; copy++) {
    const path = join(folder, `${stem}${copy > 1 ? `-${copy}` : ''}${ext}`);
    try {
      await mkdir(folder, { recursive: true });
      await writeFile(path, bytes, { flag: 'wx' });
      return path;
    } catch (error) {
      const { code, syscall } = error as NodeJS.ErrnoException;
      if (code === 'EEXIST' && syscall === 'open') continue;
      throw new FootnoteError(`I can't write ${path} (${code}). Start me in a folder that you may write to.`);
    }
  }
}
