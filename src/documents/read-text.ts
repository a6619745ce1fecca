import type { Document } from './document.ts';
import { fenced } from './markdown.ts';

const CODE_EXTENSIONS = new Set(
  `bash c cc cpp cs css go h hpp ini ipynb java js json jsonl jsx kt lua mjs php pl ps1 py r rb rs scala sh sql swift tf toml ts tsx
   xml yaml yml`.split(/\s+/),
);

/** Text stays as it was written. Code is fenced, so that its comments are not taken for headings. */
export function readText(text: string, extension: string): Document {
  if (!text.trim()) return { title: '', text: '' };
  if (CODE_EXTENSIONS.has(extension)) return { title: '', text: fenced(text, extension) };
  const [frontMatter = ''] = text.match(/^---\n[\s\S]{0,4000}?\n---\n/) ?? [];
  const title = frontMatter.match(/^title: *["']?(.*[^"'\s])/m) ?? text.slice(frontMatter.length).match(/^\s*# +(.+)/);
  return {
    title: title?.[1]?.trim() ?? '',
    text: text.replace(/^\n+/, '').trimEnd(),
    published: frontMatter.match(/^(?:date|published): *["']?(\d{4}-\d\d-\d\d)/m)?.[1],
  };
}
