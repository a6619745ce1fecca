import { ExternalHyperlink, InternalHyperlink, type IRunOptions, type ParagraphChild, TextRun } from 'docx';
import { RIGHT_TO_LEFT } from '../../charts/scripts.ts';
import type { Span } from '../../report.ts';
import type { Marks } from '../parts.ts';

const LEFTWARD_WORDS = new RegExp(`([${RIGHT_TO_LEFT}](?:[${RIGHT_TO_LEFT}\\P{L}]*[${RIGHT_TO_LEFT}])?)`, 'u');
const RIGHTWARD_LETTER = `(?![${RIGHT_TO_LEFT}])\\p{L}`;
const RIGHTWARD_WORDS = new RegExp(`(${RIGHTWARD_LETTER}(?:[^${RIGHT_TO_LEFT}]*(?:${RIGHTWARD_LETTER}|[0-9]))?)`, 'u');

/** Word takes a run's direction from its flag, not from its letters, so words of the other direction get their own. */
export function runs(text: string, rtl: boolean, look: IRunOptions = {}): TextRun[] {
  return text.split('\n').flatMap((line, row) => [
    ...(row > 0 ? [new TextRun({ break: 1 })] : []),
    ...line.split(rtl ? RIGHTWARD_WORDS : LEFTWARD_WORDS).flatMap((words, at) => {
      const leftward = at % 2 === 0 ? rtl : !rtl;
      return words ? new TextRun({ ...look, text: words, rightToLeft: leftward || undefined }) : [];
    }),
  ]);
}

export function spanRuns({ text, bold, italic, code, url }: Span, rtl: boolean): ParagraphChild[] {
  const look = { bold, italics: italic, ...(code && { font: 'Courier New', size: 19 }) };
  if (!url) return runs(text, rtl, look);
  return [new ExternalHyperlink({ link: url, children: runs(text, rtl, { ...look, style: 'Hyperlink' }) })];
}

export function sourceLinks(numbers: number[], rtl: boolean, superScript: boolean): ParagraphChild[] {
  const look = { style: 'Mark', superScript };
  return numbers.flatMap((number, at) => [
    ...(at > 0 ? runs(superScript ? ',' : ', ', rtl, look) : []),
    new InternalHyperlink({ anchor: `source_${number}`, children: runs(String(number), rtl, look) }),
  ]);
}

export function markRuns({ numbers, label }: Marks, rtl: boolean, superScript: boolean): ParagraphChild[] {
  const labelled = label ? [...runs('\u00a0', rtl), ...runs(`\u00a0${label}\u00a0`, rtl, { style: 'Label' })] : [];
  const links = sourceLinks(numbers, rtl, superScript);
  // On the line, a bare number would pass for one of the table's figures.
  const bracket = (sign: string): TextRun[] =>
    superScript || links.length === 0 ? [] : runs(sign, rtl, { style: 'Mark' });
  return [...bracket('['), ...links, ...bracket(']'), ...labelled];
}
