import { type Content, type Html, html, markupOf } from './html.ts';

export interface Page {
  title: string;
  language?: string;
  rtl?: boolean;
  /** CSS to add to the shared look, which offers --ink, --muted, --accent, --rule, --tint, --warn and --warn-tint. */
  styles: Html;
  body: Content;
}

/** A whole page. Its policy lets it run no script and load nothing, whatever its body holds. */
export function page({ title, language = 'en', rtl, styles, body }: Page): string {
  return markupOf(html`<!doctype html>
<html lang="${language}" dir="${rtl ? 'rtl' : 'ltr'}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'">
<meta http-equiv="x-dns-prefetch-control" content="off">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<style>${SHARED_STYLES}${styles}</style>
</head>
<body><main>${body}</main></body>
</html>
`);
}

const SHARED_STYLES = html`
:root { color-scheme: light dark; --paper: #fff; --ink: #1f2933; --muted: #52606d; --accent: #1d5a9e; --rule: #d5dae0;
  --tint: #f2f5f9; --warn: #7a4b00; --warn-tint: #fdf0d5; }
@media screen and (prefers-color-scheme: dark) {
  :root { --paper: #15191e; --ink: #e4e7eb; --muted: #a3aeb9; --accent: #86b9f2; --rule: #39424c;
    --tint: #1f262e; --warn: #f3c876; --warn-tint: #3b2f14; }
}
* { box-sizing: border-box; }
body { margin: 0; background: var(--paper); color: var(--ink); font: 1.0625rem/1.6 system-ui, sans-serif;
  overflow-wrap: break-word; -webkit-text-size-adjust: 100%; }
main { max-width: 47.5rem; margin: auto; padding: clamp(1.5rem, 6vw, 4rem) 1.25rem; }
header { margin-bottom: 1.75rem; padding-bottom: 1rem; border-bottom: 2px solid var(--accent); }
header p { margin: .4rem 0 0; color: var(--muted); }
h1, h2, h3, h4 { margin: 1.8em 0 .5em; line-height: 1.25; break-after: avoid; }
h1 { margin: 0; font-size: clamp(1.5rem, 5vw, 2.1rem); }
h2 { font-size: 1.35rem; }
h3 { font-size: 1.1rem; }
a { color: var(--accent); text-underline-offset: .15em; }
small { color: var(--muted); font-size: .85em; }
code, pre { font: .875em/1.5 ui-monospace, monospace; background: var(--tint); border-radius: 4px; }
code { padding: .1em .3em; }
pre { padding: .8rem 1rem; white-space: pre-wrap; direction: ltr; }
blockquote { margin: 1rem 0; padding-inline-start: 1rem; border-inline-start: 3px solid var(--rule); }
ul, ol { padding-inline-start: 1.6em; }
aside { margin: .75rem 0; padding: .6rem 1rem; background: var(--tint); border-radius: 6px; font-size: .925em; }
.scrolls { margin: 1.25rem 0; overflow-x: auto; }
table { min-width: min(100%, 24rem); border-collapse: collapse; font-size: .925em; line-height: 1.4; }
th, td { padding: .5em .6em; border-bottom: 1px solid var(--rule); text-align: start; vertical-align: top; }
th { border-bottom: 2px solid var(--ink); vertical-align: bottom; }
.numeric { text-align: right; font-variant-numeric: tabular-nums; }
td.numeric { white-space: nowrap; }
.label { padding: .1em .5em; border-radius: 1em; background: var(--warn-tint); color: var(--warn); font-size: .75em;
  white-space: nowrap; }
@media (max-width: 540px) {
  table { font-size: .8em; }
  th, td { padding-inline: .45em; }
}
@page { margin: 2cm; }
@media print {
  body { font-size: 10.5pt; }
  main { max-width: none; padding: 0; }
  tr, figure, aside { break-inside: avoid; }
  .scrolls { overflow: visible; }
  td { overflow-wrap: anywhere; }
}`;
