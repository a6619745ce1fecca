/** `3 pages`, `1 page`, `8,900 tokens`. */
export function count(amount: number, noun: string): string {
  return `${amount.toLocaleString('en')} ${noun}${amount === 1 ? '' : 's'}`;
}

/** One line of at most `length` UTF-16 units, never cut inside a surrogate pair. */
export function clip(text: string, length: number): string {
  const line = text.replace(/\s+/g, ' ').trim();
  return line.length <= length ? line : `${line.slice(0, length - 1).replace(/[\uD800-\uDBFF]$/, '')}…`;
}

/** The web addresses that a text spells out, without the punctuation of the sentence around them. */
export function addressesIn(text: string): string[] {
  const found = text.match(/https?:\/\/(?:[^\s<>"`()[\]|、。，（）]|\([^\s<>"()]*\))+/gi) ?? [];
  return [...new Set(found.flatMap((url) => URL.parse(url.replace(/[.,;:!?'*]+$/, ''))?.href ?? []))];
}
