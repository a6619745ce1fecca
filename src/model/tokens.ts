import { createRequire } from 'node:module';

type Tokenizer = typeof import('gpt-tokenizer/encoding/o200k_base');

let tokenizer: Tokenizer | undefined;

/** Tokens as gpt-oss counts them. The vocabulary takes a moment to load, so that waits for the first count. */
export function countTokens(text: string): number {
  tokenizer ??= createRequire(import.meta.url)('gpt-tokenizer/encoding/o200k_base') as Tokenizer;
  // A page that holds "<|endoftext|>" is only text.
  return tokenizer.countTokens(text, { disallowedSpecial: new Set() });
}

/** An upper bound that spares loading the vocabulary while it stays within `enough`: no token is shorter than a byte. */
export function boundTokens(text: string, enough: number): number {
  const bytes = Buffer.byteLength(text);
  return !tokenizer && bytes <= enough ? bytes : countTokens(text);
}
