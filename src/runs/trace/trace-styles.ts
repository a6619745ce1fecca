import { html } from '../../reports/formats/html/html.ts';

export const TRACE_STYLES = html`
:root { --good: #17663a; --good-tint: #e0f3e7; --model: #7c4dbd; --amiss: #c77700; --columns: minmax(0, 1fr) 42% 4.5rem; }
@media screen and (prefers-color-scheme: dark) {
  :root { --good: #8fdcac; --good-tint: #173323; --model: #bfa0f0; --amiss: #f3b04a; }
}
main { max-width: 62rem; overflow-wrap: anywhere; }
h1 { margin-top: .3rem; font-size: clamp(1.3rem, 4vw, 1.8rem); }
h2 small { font-size: .65em; font-weight: 400; }
nav { display: flex; flex-wrap: wrap; gap: .25rem 1.25rem; margin-top: 1rem; }
.asked { white-space: pre-line; }
.label.good { background: var(--good-tint); color: var(--good); }
.plan small, ul.pages small, .timeline div > small, blockquote small { display: block; }
.checklist, .timeline, .pages, .claims { margin: 0; padding: 0; list-style: none; }
.axis, .timeline li { display: grid; grid-template-columns: var(--columns); column-gap: .75rem; }
.axis { position: sticky; top: 0; z-index: 1; border-bottom: 1px solid var(--rule); background: var(--paper);
  color: var(--muted); font-size: .75rem; }
.axis div { grid-column: -3; display: flex; justify-content: space-between; }
.axis span { flex: 1; text-align: center; }
.axis span:first-child { text-align: left; }
.axis span:last-child { text-align: right; }
.timeline li { align-items: center; border-bottom: 1px solid var(--tint); font-size: .875rem; line-height: 1.35; break-inside: avoid; }
.timeline li:hover { background: var(--tint); }
.timeline li > :first-child { padding: .3rem 0 .3rem calc(var(--depth) * .9rem); }
.step bdi { font-weight: 600; }
.time { text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums; }
.track { position: relative; align-self: stretch; min-height: 1rem; margin-right: 4px; border-inline: 1px solid var(--rule);
  background: linear-gradient(var(--rule) 0 0) center / 1px 100% no-repeat; print-color-adjust: exact; }
.track i { position: absolute; top: calc(50% - .3rem); min-width: 4px; height: .6rem; border-radius: 2px; background: var(--accent); }
.model i { background: var(--model); }
.search i { background: var(--muted); }
.timeline .pages i { background: var(--good); }
.wait i { background: repeating-linear-gradient(135deg, var(--muted) 0 2px, var(--tint) 2px 5px); }
.timeline .track .amiss { background: var(--amiss); }
ul.pages li { display: grid; grid-template-columns: 4rem minmax(0, 1fr); gap: .5rem; align-items: baseline; margin: .3rem 0;
  font-size: .925rem; }
ul.pages .label { text-align: center; }
details, .claims li { padding: .5rem 0; border-bottom: 1px solid var(--rule); }
summary { cursor: pointer; }
.claims p { margin: 0; }
blockquote { margin: .5rem 0; color: var(--muted); font-size: .925rem; white-space: pre-line; }
@media (max-width: 640px) {
  :root { --columns: minmax(0, 1fr) 4.2rem; }
  .timeline li { padding-bottom: .3rem; border-color: var(--rule); }
  summary small { display: block; }
  .timeline li > :first-child { grid-column: 1 / -1; padding-bottom: 0; }
}`;
