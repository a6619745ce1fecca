import { createHash } from 'node:crypto';
import { addressesIn } from '../../core/words.ts';
import { narrow } from '../../evidence/narrow.ts';
import { splitSentences } from '../../evidence/sentences.ts';
import { fold, MONTHS } from '../../evidence/terms.ts';
import type { Material } from '../../research/brief.ts';
import { type Passage, selectPassages, sourceKey } from '../../research/passages.ts';
import { gistOf, restates } from './gist.ts';
import { WEEKDAYS } from './schedule.ts';

/** All that a watch has read. It is only compared with, and never shown. */
export interface Seen {
  /** The day of the first look. A page from before it is no news, however late a search turns it up. */
  began: string;
  /** Most recently read first, each with the marks of its sentences. One known by its excerpt alone has none. */
  pages: [address: string, marks: string[]][];
  /** Sentences that bore on the topic, newest first, by which to know them in other words. */
  said: string[];
}

interface Sentence {
  text: string;
  /** Its words, then its figures, hashed. */
  mark: string;
}

const MOST_MARKS = 40_000;
const MOST_PAGES = 500;
const MOST_SAID = 1500;
const TOKENS_NOTED = 20_000;
const WORDS_MARK = 7;
const LEAST_LETTERS = 12;

/** What changes on a page while it says nothing new. */
const FURNITURE =
  /^\W*(?:(?:this )?(?:page|article) )?(?:was )?(?:last )?(?:updated|modified|edited|reviewed|published|posted|retrieved|accessed|copyright|stand:)(?!\w).{0,50}$|©|^.{0,40}\d\w? (?:(?:second|minute|hour|day|week|month)s? ago|views|comments|likes|shares|min(?:ute)? read).{0,20}$/i;
const CALENDAR = new RegExp([...MONTHS, ...WEEKDAYS].join('|'), 'g');
const LEANS_BACK = /^(?:It|Its|This|That|These|Those|They|Their|He|She|However|But)\b/;

/** The pages cut down to what is new and to the point, and what will have been seen once that is told. */
export async function findNews(
  pages: Material[],
  seen: Seen,
  topic: string,
  queries: string[],
): Promise<{ news: Material[]; seen: Seen }> {
  const versions = new Map(seen.pages);
  const marks = new Set(seen.pages.flatMap(([, own]) => own));
  const gists = seen.said.map(gistOf);
  const read: Seen['pages'] = [];
  const changed: Material[] = [];
  const backdrop: Material[] = [];

  for (const page of pages) {
    const { source } = page;
    const before = versions.get(sourceKey(source));
    // An excerpt differs from search to search, so it counts only for a page that was never met.
    if (before && source.excerptOnly) continue;
    const sentences = sentencesOf(page.text);
    read.push([sourceKey(source), source.excerptOnly ? [] : sentences.map(({ mark }) => mark)]);
    if (before ? before.length === 0 : (source.published ?? seen.began) < seen.began) {
      backdrop.push(page);
      continue;
    }
    const isRevised = revisions(before ?? [], sentences);
    const isNew = ({ text, mark }: Sentence): boolean => {
      if (isRevised(mark)) return isStatement(text) || /[\p{Sc}%]/u.test(text);
      if (marks.has(mark) || !isStatement(text)) return false;
      const gist = gistOf(text);
      return !gists.some((known) => restates(gist, known));
    };
    const text = keepOnly(sentences, isNew);
    if (text) changed.push({ source, text });
  }

  const passages = await onTopic(changed, [topic, ...queries]);
  const said = [...passages, ...(await onTopic(backdrop, [topic, ...queries]))].flatMap(({ text }) =>
    splitSentences(text).filter(isStatement),
  );
  const isNews = ({ source }: Material): boolean =>
    addressesIn(topic).includes(sourceKey(source)) ||
    passages.some((passage) => sourceKey(passage.source) === sourceKey(source));
  return {
    news: changed.filter(isNews),
    seen: { ...seen, pages: latest(read, seen.pages), said: [...new Set([...said, ...seen.said])].slice(0, MOST_SAID) },
  };
}

function sentencesOf(text: string): Sentence[] {
  const hash = (parts: string[] | null, length: number): string =>
    createHash('sha1').update(String(parts)).digest('base64url').slice(0, length);
  return splitSentences(text).map((text) => ({
    text,
    mark: hash(fold(text).match(/\p{L}+/gu), WORDS_MARK) + hash(text.match(/\p{N}+/gu), 4),
  }));
}

/** Tells a sentence that took the place of one with other figures. That is news even when a figure goes back. */
function revisions(before: string[], now: Sentence[]): (mark: string) => boolean {
  const [old, current] = [new Set(before), new Set(now.map(({ mark }) => mark))];
  const replaced = new Set(before.filter((mark) => !current.has(mark)).map((mark) => mark.slice(0, WORDS_MARK)));
  return (mark) => !old.has(mark) && replaced.has(mark.slice(0, WORDS_MARK));
}

function isStatement(text: string): boolean {
  if (text.startsWith('|')) return /[\p{L}\p{N}]/u.test(text);
  const letters = text.replace(CALENDAR, '').match(/\p{L}/gu) ?? [];
  return !text.startsWith('#') && letters.length >= LEAST_LETTERS && !FURNITURE.test(text);
}

/** The wanted sentences, each with what it takes to read it: its heading, its table's header, or what "it" means. */
function keepOnly(sentences: Sentence[], isWanted: (sentence: Sentence) => boolean): string {
  const kept = new Set<number>();
  let heading = -1;
  let header = -1;
  for (const [at, sentence] of sentences.entries()) {
    const isRow = sentence.text.startsWith('|');
    if (sentence.text.startsWith('#')) heading = at;
    if (!isRow) header = -1;
    else if (header < 0) header = at;
    if (!isWanted(sentence)) continue;
    const context = isRow ? [header, header + 1] : LEANS_BACK.test(sentence.text) ? [at - 1] : [];
    for (const index of [heading, ...context, at]) kept.add(index);
  }
  const textAt = (at: number): string => sentences[at]?.text ?? '';
  const gapBefore = (at: number): string => {
    if (textAt(at).startsWith('|')) return textAt(at - 1).startsWith('|') ? '\n' : '\n\n';
    return kept.has(at - 1) && !/^[#|-]/.test(textAt(at - 1)) && !/^[#-]/.test(textAt(at)) ? ' ' : '\n\n';
  };
  return sentences
    .flatMap(({ text }, at) => (kept.has(at) ? gapBefore(at) + text : []))
    .join('')
    .trim();
}

async function onTopic(material: Material[], queries: string[]): Promise<Passage[]> {
  const { passages, answered } = selectPassages(await narrow(material, queries), queries, TOKENS_NOTED);
  return answered.includes(true) ? passages.filter(({ offTopic }) => !offTopic) : [];
}

/** All that was just read, and as many of the earlier pages as there is room for. */
function latest(read: Seen['pages'], earlier: Seen['pages']): Seen['pages'] {
  let room = MOST_MARKS;
  const others = earlier.filter(([address, marks]) => {
    if (read.some(([own]) => own === address)) return false;
    room -= marks.length;
    return room >= 0;
  });
  return [...read, ...others].slice(0, MOST_PAGES);
}
