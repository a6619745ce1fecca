import { FootnoteError } from '../core/errors.ts';
import type { About } from './document.ts';
import { oneLine } from './markdown.ts';

/** A cause and its cure, worded to follow "I can't read NAME:". Readers throw it without knowing the file's name. */
export class Unreadable extends Error {}

export const LOCKED = 'it is protected by a password. Send a copy without one.';
export const DAMAGED = 'it is damaged or cut short. Save it again and resend it.';
export const TOO_MUCH_MEMORY = 'it needs too much memory. Send the part that matters.';
export const SAVE_AS = 'Save it as PDF, DOCX, PPTX, XLSX, CSV or UTF-8 text.';
export const UNKNOWN_KIND = `it is not a kind of file that I know. ${SAVE_AS}`;

export const nameOf = (about: About): string => about.name || about.url || 'the file';

export const refusal = (about: About, { message }: Unreadable): FootnoteError =>
  new FootnoteError(oneLine(`I can't read ${nameOf(about)}: ${message}`));
