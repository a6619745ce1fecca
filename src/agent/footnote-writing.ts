import { isUtf8 } from 'node:buffer';
import { posix } from 'node:path';
import type { RunContext } from '../core/run-context.ts';
import { noUsage } from '../core/usage.ts';
import { count } from '../core/words.ts';
import { terms } from '../evidence/terms.ts';
import type { Chart } from '../reports/charts/chart.ts';
import { claimsOf } from '../reports/claims.ts';
import { fileNameFor } from '../reports/file-name.ts';
import { type Format, renderReport } from '../reports/formats/render.ts';
import { guessLanguage } from '../reports/languages.ts';
import { type Draft, parseDraft } from '../reports/parse-draft.ts';
import { MAX_PICTURE_MEGABYTES } from '../reports/picture.ts';
import type { Section } from '../reports/report.ts';
import { createChecker, describeCheck } from '../research/check.ts';
import { type Checked, type Cited, cite, citeChecked } from '../research/cite.ts';
import { picturesFor } from './pictures.ts';
import { spareAdvice } from './spare-advice.ts';
import type { Agent } from './tool.ts';

export interface Writing {
  answer: string;
  /** The files that this turn changed. */
  paths: string[];
  charts: Chart[];
  /** Whether a tool brought any evidence. If none did, only an answer that cites something is checked. */
  hasRead: boolean;
}

/** The files that the model writes as Markdown, by their ending. */
const FORMAT_OF: Record<string, Format> = { '.md': 'md', '.markdown': 'md', '.pdf': 'pdf', '.docx': 'docx' };

/**
 * Gives the answer, and the documents that the model wrote, the check and the footnotes of a report.
 * Passage numbers end with the turn, so notes in `workspace/` get their sources too, unchecked.
 */
export async function footnoteWriting(
  writing: Writing,
  agent: Agent,
  run: RunContext,
): Promise<Cited & { notes: string[] }> {
  const { ledger, model, workspace, addresses, brief } = agent;
  const isSubscript = (name: string, index: number): boolean =>
    index <= 1 || ledger.passages.some(({ source, text }) => source.kind !== 'page' && text.includes(`${name}[`));
  // The first passage is the question, which the model was given no number for.
  const rules = { cites: ledger.passages.length > 1, mayLink: addresses.has, isSubscript, isGiven: givenIn(agent) };
  // Much that is said of a file or of code is advice, but whatever is said after reading the web needs a source.
  const hasReadWeb = ledger.passages.some(({ source }) => source.kind === 'page');
  const checked: Cited[] = [];

  async function check(key: string, { title, sections }: Draft, mustCite: boolean): Promise<Checked> {
    run.emit({ type: 'progress', id: 'check', state: 'running', label: 'Checking claims' });
    const cited = await run.step(`check:${key}`, async () => {
      const ruled = await createChecker(ledger.passages, model, run, { mustCite }).rule(sections);
      const kept = mustCite ? ruled : spareAdvice(ruled, sections, ledger.passages.slice(1));
      return citeChecked({ title, sections: kept }, ledger.passages);
    });
    checked.push(cited);
    return cited;
  }

  /** Returns what the asker should be told of it. */
  async function finishFile(path: string, format: Format): Promise<string[]> {
    const text = await run.step(`draft:${path}`, async () => markdownIn(await workspace.read(path)));
    const draft = parseDraft(text, { ...rules, kind: 'document' });
    const isSourced = citesAny(draft.sections) || (isOutput(path) && hasReadWeb);
    if (!text || (format === 'md' && !isSourced)) return [];

    const cited = isSourced && isOutput(path) ? await check(path, draft, hasReadWeb) : unchecked(draft, agent);
    const { dir, name, ext } = posix.parse(path);
    const title = cited.title ?? name;
    const about = { question: title, title, language: languageOf(agent, text), date: brief.date, usage: noUsage };
    // Markdown only points at its images, and has a chart as the table of its figures.
    const { pictures, unshown } = await picturesFor(format === 'md' ? [] : cited.sections, workspace);
    const charts = isOutput(path) ? writing.charts.filter(({ title }) => !pictures[fileNameFor(title, 'png')]) : [];
    const { file, note } = await renderReport(
      { ...cited, ...about, kind: 'report', notes: [], charts, pictures },
      format,
    );
    // With no font for its script, a PDF comes back as DOCX.
    const renamed = `${dir}/${name}${format === 'pdf' ? posix.extname(file.name) : ext}`;
    await workspace.apply([...(renamed === path ? [] : [{ path }]), { path: renamed, bytes: file.bytes }]);
    const { length } = cited.leftOut;
    return [
      note,
      length > 0 && `I took ${count(length, 'unconfirmed claim')} out of ${name}${ext}.`,
      unshown.length > 0 &&
        `${name}${ext} only names ${unshown.join(', ')}: I can place a PNG from this conversation, of up to ${MAX_PICTURE_MEGABYTES} MB.`,
    ].filter((each) => typeof each === 'string');
  }

  const notes: string[] = [];
  for (const path of writing.paths) {
    const format = FORMAT_OF[posix.extname(path).toLowerCase()];
    if (format) notes.push(...(await finishFile(path, format)));
  }

  const draft = withTitleAsHeading(parseDraft(writing.answer, { ...rules, kind: 'answer' }));
  // An answer that comes with a file may only say what was done.
  const mustCite = hasReadWeb && !writing.paths.some(isOutput);
  const isSourced = writing.hasRead || citesAny(draft.sections);
  const answer = isSourced ? await check('answer', draft, mustCite) : unchecked(draft, agent);
  if (checked.length > 0) {
    const sections = checked.flatMap((each) => each.sections);
    const label = describeCheck({ sections, sources: [], leftOut: checked.flatMap((each) => each.leftOut) });
    run.emit({ type: 'progress', id: 'check', state: 'done', label });
  }
  return { ...answer, notes };
}

export function isOutput(path: string): boolean {
  return path.startsWith('outputs/');
}

export function languageOf({ brief }: Agent, text: string): string {
  return brief.language ?? guessLanguage(text);
}

/** Empty for a real PDF or DOCX, which code may have copied there. */
function markdownIn(bytes: Uint8Array): string {
  const text = isUtf8(bytes) ? new TextDecoder().decode(bytes) : '';
  return text.startsWith('%PDF') ? '' : text;
}

/** Whether the words of a text are in what people sent or said. A page's title may echo the question, and is not. */
function givenIn({ ledger: { passages } }: Agent): (text: string) => boolean {
  const pages = passages.filter(({ source }) => source.kind === 'page');
  const given = new Set(passages.flatMap((passage) => (pages.includes(passage) ? [] : terms(passage.text))));
  const found = new Set(pages.flatMap(({ source, text }) => terms(`${source.title} ${text}`)));
  return (text) => {
    const words = terms(text);
    const own = words.filter((word) => given.has(word));
    return words.length > 1 && own.length >= 0.85 * words.length && !own.every((word) => found.has(word));
  };
}

function citesAny(sections: Section[]): boolean {
  return claimsOf(sections).some(({ citations }) => citations.length > 0);
}

function unchecked({ title, sections }: Draft, { ledger }: Agent): Checked {
  if (!citesAny(sections)) return { title, sections, sources: [], leftOut: [] };
  const cited = cite(sections, ledger.passages, ({ citations }) => ({
    citations,
    verdict: citations.length > 0 ? 'unchecked' : undefined,
  }));
  return { ...cited, title };
}

/** A message has no title. */
function withTitleAsHeading({ title, sections }: Draft): Draft {
  const [first, ...rest] = sections;
  if (!title) return { sections };
  const own = first && !first.heading;
  return { sections: [{ heading: title, depth: 2, blocks: own ? first.blocks : [] }, ...(own ? rest : sections)] };
}
