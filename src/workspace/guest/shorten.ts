import { count } from '../../core/words.ts';

/** Figures take a token for every two characters or so, and a free key allows 8,000 tokens a minute. */
const MAX_OUTPUT_LENGTH = 4000;

/** Keeps both ends, in whole lines where it can: the start shows what the output is, the end has the total or the error. */
export function shorten(output: string): string {
  if (output.length <= MAX_OUTPUT_LENGTH) return output;
  const head = output.slice(0, MAX_OUTPUT_LENGTH / 2).replace(/\n.{0,200}$|[\uD800-\uDBFF]$/, '');
  const tail = output.slice(-MAX_OUTPUT_LENGTH / 2).replace(/^.{0,200}\n|^[\uDC00-\uDFFF]/, '');
  const missing = count(output.length - head.length - tail.length, 'character');
  return `${head}\n[${missing} left out. Print less, or write it to a file.]\n${tail}`;
}
