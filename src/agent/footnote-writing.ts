import { posix } from 'node:path';
import type { RunContext } from '../core/run-context.ts';
import { noUsage } from '../core/usage.ts';
import { count } from '../core/words.ts';
import { claimsOf } from '../reports/claims.ts';
import { guessLanguage } from '../reports/languages.ts';
import { toMarkdown } from '../reports/markdown.ts';
import { type Draft, parseDraft } from '../reports/parse-draft.ts';
import type { Section } from '../reports/report.ts';
import { createChecker, describeCheck } from '../research/check.ts';
import { type Checked, type Cited, cite, citeChecked } from '../research/cite.ts';
import { spareAdvice } from './spare-advice.ts';
import type { Agent } from './tool.ts';

export interface Writing {
  answer: string;
  /** The files that this turn changed. */
  paths: string[];
  /** Whether a tool brought any evidence. If none did, only an answer that cites something is checked. */
  hasRead: boolean;
}

/**
 * Gives the answer, and each Markdown file that cites passages or follows a web search, the check and the footnotes of a report.
 * Passage numbers end with the turn, so notes in `workspace/` get their sources too, unchecked.
 */
export async function footnoteWriting(
  writing: Writing,
  agent: Agent,
  run: RunContext,
): Promise<Cited & { notes: string[] }> {
  const { ledger, model, workspace, addresses, brief } = agent;
  // The first passage is the question, which the model was given no number for.
  const isSubscript = (name: string, index: number): boolean =>
    index <= 1 || ledger.passages.some(({ source, text }) => source.kind !== 'page' && text.includes(`${name}[`));
  const rules = { cites: ledger.passages.length > 1, mayLink: addresses.has, isSubscript };
  // Much that is said of a file or of code is advice, but whatever is said after reading the web needs a source.
  const mustCite = ledger.passages.some(({ source }) => source.kind === 'page');
  const checker = createChecker(ledger.passages, model, run, { mustCite });
  const checked: Cited[] = [];
  const notes: string[] = [];

  async function rule(sections: Section[]): Promise<Section[]> {
    const ruled = await checker.rule(sections);
    return mustCite ? ruled : spareAdvice(ruled, sections, ledger.passages.slice(1));
  }

  async function check(key: string, { title, sections }: Draft): Promise<Checked> {
    run.emit({ type: 'progress', id: 'check', state: 'running', label: 'Checking claims' });
    const cited = await run.step(`check:${key}`, async () =>
      citeChecked({ title, sections: await rule(sections) }, ledger.passages),
    );
    checked.push(cited);
    return cited;
  }

  for (const path of writing.paths.filter((name) => rules.cites && /\.(md|markdown)$/i.test(name))) {
    const text = await run.step(`draft:${path}`, async () => new TextDecoder().decode(await workspace.read(path)));
    const draft = parseDraft(text, rules);
    const isOutput = path.startsWith('outputs/');
    if (!citesAny(draft.sections) && !(isOutput && mustCite)) continue;
    const cited = isOutput ? await check(path, draft) : unchecked(draft, agent);
    const title = cited.title ?? posix.parse(path).name;
    const about = {
      kind: 'report',
      question: title,
      title,
      language: languageOf(agent, text),
      date: brief.date,
    } as const;
    await workspace.write(path, Buffer.from(toMarkdown({ ...cited, ...about, notes: [], usage: noUsage })));
    const { length } = cited.leftOut;
    if (length > 0) notes.push(`I took ${count(length, 'unconfirmed claim')} out of ${posix.basename(path)}.`);
  }

  const draft = withTitleAsHeading(parseDraft(writing.answer, rules));
  const isSourced = writing.hasRead || citesAny(draft.sections);
  const answer = isSourced ? await check('answer', draft) : { sections: draft.sections, sources: [], leftOut: [] };
  if (checked.length > 0) {
    const all = {
      sections: checked.flatMap((each) => each.sections),
      leftOut: checked.flatMap((each) => each.leftOut),
    };
    run.emit({ type: 'progress', id: 'check', state: 'done', label: describeCheck({ ...all, sources: [] }) });
  }
  return { ...answer, notes };
}

export function languageOf({ brief }: Agent, text: string): string {
  return brief.language ?? guessLanguage(text);
}

function citesAny(sections: Section[]): boolean {
  return claimsOf(sections).some(({ citations }) => citations.length > 0);
}

function unchecked({ title, sections }: Draft, { ledger }: Agent): Checked {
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
