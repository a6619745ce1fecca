import { FootnoteError } from '../core/errors.ts';

/** How keys and values are laid out. A release that raises it must still open every earlier format. */
export const FORMAT = 1;

export function checkFormat(format: number, where: string): void {
  if (!Number.isInteger(format) || format < 1) throw notOurs(where);
  if (format > FORMAT) {
    throw new FootnoteError(
      `${where} was written by a newer Footnote (format ${format}; this one reads up to ${FORMAT}). Upgrade Footnote to open it.`,
    );
  }
}

export function notOurs(where: string): FootnoteError {
  return new FootnoteError(`${where} is not a Footnote database, so I left it alone. Move it, or point me elsewhere.`);
}
