import type { Usage } from '../core/usage.ts';
import { claimsOf } from './claims.ts';
import { toMarkdown } from './markdown.ts';
import type { Report, Source, Verdict } from './report.ts';

/** A report as programs get it, from `--json` and from the library. */
export interface ReportJson {
  /** Markdown. */
  report: string;
  kind: Report['kind'];
  title: string;
  sources: Source[];
  /** `sources` holds numbers that count from 1, as the marks in the text do. */
  claims: { text: string; verdict: Verdict; quote: string | null; sources: number[] }[];
  notes: string[];
  usage: Usage;
}

export function toJson(report: Report): ReportJson {
  const kept = claimsOf(report.sections).flatMap(({ text, verdict, citations }) => {
    const quote = citations.flatMap((citation) => citation.quote ?? []).join(' … ') || null;
    return verdict ? [{ text, verdict, quote, sources: [...new Set(citations.map(({ source }) => source))] }] : [];
  });
  const leftOut = report.leftOut.map((text) => ({ text, verdict: 'unconfirmed' as const, quote: null, sources: [] }));
  const { kind, title, sources, notes, usage } = report;
  return { report: toMarkdown(report), kind, title, sources, claims: [...kept, ...leftOut], notes, usage };
}
