import { html } from './html.ts';

// A footnote is a checkbox, so it opens by touch, mouse and keyboard, even in a preview that runs no script.
export const REPORT_STYLES = html`
main p, .text { white-space: pre-line; }
main p, li { display: flow-root; }
main li { display: list-item; clear: both; margin: .25em 0; }
li > p { margin: 0; }
nav ul { padding: 0; list-style: none; }
nav a { text-decoration: none; }
nav .level-2 { padding-inline-start: 1.25em; font-size: .925em; }
.mark { position: relative; top: -.45em; margin-inline-start: .15em; padding: .1em .35em; border-radius: 4px;
  background: var(--tint); color: var(--accent); font-size: .72em; font-weight: 600; white-space: nowrap; cursor: pointer; }
.mark input { position: absolute; inset: -.6em; width: calc(100% + 1.2em); height: calc(100% + 1.2em); margin: 0;
  opacity: 0; cursor: pointer; }
.mark:hover, .mark:has(:checked) { background: var(--accent); color: var(--paper); }
.mark:has(:focus-visible) { outline: 2px solid var(--accent); outline-offset: 2px; }
td .mark { top: 0; }
td.marks { position: sticky; inset-inline-end: 0; width: 1%; background: var(--paper); text-align: end; }
td.prose { min-width: 11em; }
[dir=rtl] q[dir=ltr] { quotes: '“' '”'; }
.opened, tr.quotes { display: none; }
p .mark:has(:checked) + .opened { display: block; float: left; clear: both; width: 100%; margin: .5em 0; }
tr:has(:checked) + .quotes { display: table-row; }
.quotes td { padding-inline: 0; }
.quotes .opened { display: block; position: sticky; inset-inline-start: 0; max-width: calc(100vw - 2.5rem); }
.opened { padding: .2em .9em; border-inline-start: 3px solid var(--accent); background: var(--tint); font-size: .925rem; }
.opened > * { display: block; margin: .45em 0; }
hr { margin: 1.5rem 0; border: 0; border-top: 1px solid var(--rule); }
figure { margin: 1.5rem 0; }
figure img { display: block; width: 100%; }
figcaption { color: var(--muted); font-size: .85em; }
.sources > li { margin: .9em 0; font-size: .925em; }
.sources { padding-inline-start: 2.2em; }
.sources blockquote { margin: .4em 0; color: var(--muted); }
.sources blockquote a { text-decoration: none; }
.sources :target { background: var(--tint); }
.address { display: none; }
.left-out { color: var(--muted); }
@media screen and (max-width: 540px) {
  td.marks { background: var(--tint); }
}
@media screen and (prefers-color-scheme: dark) {
  figure img { filter: invert(1) hue-rotate(180deg) brightness(1.15); mix-blend-mode: screen; }
}
@media print {
  .opened, tr.quotes, .sources blockquote a { display: none !important; }
  .mark, .mark:has(:checked) { padding: 0; background: none; color: var(--accent); }
  .address { display: block; overflow-wrap: anywhere; }
}`;
