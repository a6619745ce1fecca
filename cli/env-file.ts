import { randomUUID } from 'node:crypto';
import { existsSync, readFileSync, realpathSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { parse } from 'dotenv';
import { decodeBuffer } from 'encoding-sniffer';
import { FootnoteError } from '../src/core/errors.ts';
import { UsageError } from './usage.ts';

export const ENV_FILE = '.env';

/** Every assignment is matched, so that a line inside another's quoted value is not taken for one. */
const ASSIGNMENT =
  /^([ \t]*(?:export[ \t]+)?([\w.-]+)(?:[ \t]*=[ \t]*|:[ \t]+))(?:(["'`])(?:\\\3|(?!\3)[\s\S])*\3|[^#\r\n]*?)(?=[ \t]*(?:#|$))/gm;

/** The variables of `.env` that are not empty. */
export function readVariables(): Record<string, string> {
  return Object.fromEntries(Object.entries(parse(readText())).filter(([, value]) => value.trim()));
}

/** Replaces the file in one step, as UTF-8, which Docker and shells can read too. */
export function saveVariable(name: string, value: string): void {
  const text = withVariable(readText(), name, value);
  if (text.includes('\ufffd'))
    throw new FootnoteError(`${ENV_FILE} is not UTF-8, so I would garble it. Save it as UTF-8.`);
  const path = existsSync(ENV_FILE) ? realpathSync(ENV_FILE) : ENV_FILE;
  const draft = `${path}.${randomUUID()}`;
  try {
    writeFileSync(draft, text, { mode: 0o600, flag: 'wx', flush: true });
    renameSync(draft, path);
  } catch (error) {
    rmSync(draft, { force: true });
    const { code } = error as NodeJS.ErrnoException;
    throw new FootnoteError(`I can't write ${ENV_FILE} (${code}). Run footnote setup in a folder that I may write to.`);
  }
}

export function withVariable(text: string, name: string, value: string): string {
  const written = /^[\w.:/@%+=-]*$/.test(value) ? value : `'${value}'`;
  if (name in parse(text)) {
    return text.replace(ASSIGNMENT, (whole, start, found) => (found === name ? start + written : whole));
  }
  const newline = /\r?\n/.exec(text)?.[0] ?? '\n';
  return `${text}${/[^\n]$/.test(text) ? newline : ''}${name}=${written}${newline}`;
}

function readText(): string {
  try {
    return decodeBuffer(readFileSync(ENV_FILE), { defaultEncoding: 'utf-8' });
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT') return '';
    throw new UsageError(`I can't read ${ENV_FILE} (${code}). Check that it is a file, and that you may read it.`);
  }
}
