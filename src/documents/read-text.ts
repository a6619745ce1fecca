import type { Document } from './document.ts';
import { fenced } from './markdown.ts';

const CODE_EXTENSIONS = new Set(
  `bash c cc cpp cs css go h hpp ini java js jsx kt lua mjs php pl ps1 py r rb rs scala sh sql swift tf toml ts tsx
   xml yaml yml`.split(/\s+/),
);

/** Python writes "Süd" in JSON as "S\u00fcd", which no search would find. */
const unescapeLetters = (json: string): string =>
  json.replace(/\\\\|\\u(?!00[0-9])([\da-f]{4})/gi, (written, code) =>
    code ? String.fromCharCode(Number.parseInt(code, 16)) : written,
  );

/** Text stays as it was written. Code is fenced, so that its comments are not taken for headings. */
export function readText(text: string, extension: string): Document {
  if (!text.trim()) return { title: '', text: '' };
  if (/^(?:jsonl?|ipynb)$/.test(extension)) return { title: '', text: fenced(unescapeLetters(text), 'json') };
  if (CODE_EXTENSIONS.has(extension)) return { title: '', text: fenced(text, extension) };
  const [frontMatter = ''] = text.match(/^---\n[\s\S]{0,4000}?\n---\n/) ?? [];
  const title = frontMatter.match(/^title: *["']?(.*[^"'\s])/m) ?? text.slice(frontMatter.length).match(/^\s*# +(.+)/);
  return {
    title: title?.[1]?.trim() ?? '',
    text: text.replace(/^\n+/, '').trimEnd(),
    published: frontMatter.match(/^(?:date|published): *["']?(\d{4}-\d\d-\d\d)/m)?.[1],
  };
}
