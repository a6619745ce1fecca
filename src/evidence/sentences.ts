const CITATION = String.raw`[^\S\n]?(?:\[\^?\d{1,4}(?:[,;–‑-]\s?\d{1,4}){0,20}(?:†[^\]]{0,40})?\](?!\()|【\d{1,3}(?:[†,][^】]{0,40})?】)`;
const CLOSER = `["'”’“»«)）」』*_]`;

// Every repeat that can fail is bounded, which keeps the scan linear on unclosed brackets and backticks.
const LANDMARK = new RegExp(
  [
    '``[^\\n]{1,300}?``|`[^`\\n]{1,300}`',
    String.raw`\[[^[\]\n]{0,300}\]\([^\s)]{0,1000}\)`,
    `([.!?…。！？｡؟۔।॥։።။។]+)(?:${CLOSER}|${CITATION})*`,
    String.raw`\n`,
  ].join('|'),
  'g',
);

const NEEDS_NO_SPACE = /[。！？｡।॥]/;
const STARTS_BLOCK = /[ \t]{0,12}(?:\r?\n|[-*+•] |\d{1,3}[.)] |#{1,6} |\||```)/y;
const ONE_LINE_BLOCK = /[ \t]{0,12}(?:#{1,6} |\||```)/y;

const set = (words: string): Set<string> => new Set(words.split(' '));

/** These lead into a name or an example, so they never end a sentence. */
const LEADING = set(
  'mr mrs ms dr prof st mt ft gen gov sen rep rev hon lt col sgt capt pres messrs vs cf viz approx ca e.g i.e ' +
    'bzw vgl ggf inkl evtl sog hr fr z.b d.h u.a mio mrd sr sra dra mme mlle ул им проф св см т.е',
);
const BEFORE_NUMBER = set(
  'no nos nr vol fig figs eq p pp art sec ch op est al abs bd tab ref rs jan feb mar apr jun jul aug sep sept oct ' +
    'okt nov dec dez ок стр рис',
);
/** These may end a sentence, and are taken to when the next word is one that usually opens one. */
const TRAILING = set('inc ltd co corp bros jr etc al dept univ ave usw г гг руб млн млрд тыс');
const OPENER =
  /^(?:The|This|That|These|Those|It|Its|He|She|They|We|In|On|At|As|But|However|There|An?|Der|Die|Das|Er|Sie|Es|Он|Она|Это|В) /;
const GERMAN_DATE =
  /^(?:Januar|Jänner|Februar|März|April|Mai|Juni|Juli|August|September|Oktober|November|Dezember|Jahrhundert|Jh|Quartal|Halbjahr)(?:e?s)?\b/;
const GERMAN_ARTICLE = /(?:^|\s)(?:am|im|vom|zum|zur|beim|der|die|das|dem|den|des|(?:sein|ihr)e[mnrs]?) \d+$/i;

/** Sentences as verbatim, trimmed slices. A citation mark stays with its sentence, on either side of the stop. */
export function splitSentences(text: string): string[] {
  return sentenceEnds(text)
    .map((end, index, ends) => text.slice(ends[index - 1] ?? 0, end).trim())
    .filter(Boolean);
}

/** The offset after each sentence. The last is the length of the text. */
export function sentenceEnds(text: string): number[] {
  const ends: number[] = [];
  let lineStart = 0;
  for (const { 0: found, 1: stop, index } of text.matchAll(LANDMARK)) {
    const end = index + found.length;
    if (found === '\n') {
      if (matchesAt(STARTS_BLOCK, text, end) || matchesAt(ONE_LINE_BLOCK, text, lineStart)) ends.push(index);
      lineStart = end;
    } else if (stop && NEEDS_NO_SPACE.test(stop)) {
      // In Chinese, “ opens the next sentence; in German it closes this one.
      ends.push(found.endsWith('“') ? end - 1 : end);
    } else if (stop && /\s/.test(text.charAt(end))) {
      const before = text.slice(Math.max(ends.at(-1) ?? 0, index - 24), index);
      if (endsSentence(before, found, text.slice(end, end + 24).trimStart())) ends.push(end);
    }
  }
  return [...ends, text.length];
}

function matchesAt(pattern: RegExp, text: string, offset: number): boolean {
  pattern.lastIndex = offset;
  return pattern.test(text);
}

function endsSentence(before: string, stop: string, after: string): boolean {
  if (/[[【]/.test(stop)) return true;
  if (/^\(?\p{Ll}+(?![\p{L}\d])/u.test(after)) return false;
  if (stop !== '.') return true;

  const word = before.slice(before.search(/[\p{L}\p{M}\d.]*$/u));
  const lower = word.toLowerCase();
  if (/^\d{1,3}$/.test(word)) {
    const numbersAnItem = before.trim() === word;
    return !numbersAnItem && !GERMAN_DATE.test(after) && !GERMAN_ARTICLE.test(before);
  }
  if (LEADING.has(lower) && !/\d ?ms$/.test(before)) return false;
  if (BEFORE_NUMBER.has(lower) && /^[\d(]/.test(after)) return false;
  const isInitial = /^(?:\p{L}{1,2}\.)*\p{L}$/u.test(word) && !/[°'’/\d] ?\p{L}$/u.test(before);
  return isInitial || TRAILING.has(lower) ? OPENER.test(after) : true;
}
