import { clip, count } from '../core/words.ts';
import type { Message } from '../model/model.ts';
import { claimsOf, reviseClaims } from '../reports/claims.ts';
import type { Draft } from '../reports/parse-draft.ts';
import type { Section } from '../reports/report.ts';
import { type Attempt, attempt } from './outage.ts';
import type { Passage } from './passages.ts';
import { framePrompt, sectionPrompt } from './prompts.ts';
import { withoutRepeats } from './repeats.ts';
import type { Researcher } from './researcher.ts';
import type { Heard } from './steering.ts';
import { type Desk, type Written, writePiece } from './write-piece.ts';

/** A section for each researcher who found something, and then the summary and conclusion, from what stood the check. */
export async function bySection(researchers: Researcher[], onWritten: () => void, desk: Desk): Promise<Written> {
  const writers = researchers.filter(({ answered }) => answered.includes(true));
  const results = await writeSections(writers.length > 0 ? writers : researchers.slice(0, 1), desk);
  const [firstFailure] = results.flatMap(({ failure }) => failure ?? []);
  if (firstFailure && results.every(({ failure }) => failure)) throw firstFailure;

  const passages: Passage[] = [];
  const bodies = withoutRepeats(
    results.map(({ own, value }) => {
      const offset = passages.push(...own.passages) - own.passages.length;
      return value ? asSection(value, own.question, offset) : [];
    }),
  );
  const findings = bodies.map((body) => claimsOf(body).filter(({ citations }) => citations.length > 0));
  const unanswered = researchers.filter(({ answered }) => !answered.includes(true)).map(({ question }) => question);
  const prompt = (brief: Heard, room: number): Message[] => framePrompt(brief, findings, unanswered, room);
  const frame = await attempt(writePiece({ key: ':frame', isLate: true, passages, prompt, onWritten }, desk));
  if (frame.failure) onWritten();

  const { title, sections: around = [] } = frame.value ?? {};
  const conclusion = around.length > 2 ? around.length - 1 : around.length;
  const notes = [
    ...results.flatMap(({ own, failure }) =>
      failure ? `I could not write on "${own.question}". ${failure.message}` : [],
    ),
    ...(frame.failure ? [`I could not write the summary. ${frame.failure.message}`] : []),
  ];
  return { draft: { title, sections: around.toSpliced(conclusion, 0, ...bodies.flat()) }, passages, notes };
}

async function writeSections(writers: Researcher[], desk: Desk): Promise<(Attempt<Draft> & { own: Researcher })[]> {
  let done = 0;
  async function writeOne(own: Researcher, index: number): Promise<Attempt<Draft> & { own: Researcher }> {
    const others = writers.filter((other) => other !== own).map(({ question }) => question);
    const prompt = (brief: Heard, room: number): Message[] => sectionPrompt(brief, own, others, room);
    const result = await attempt(writePiece({ key: `:${index}`, passages: own.passages, prompt }, desk));
    const label = `Writing the report: ${++done} of ${count(writers.length, 'section')}`;
    desk.run.emit({ type: 'progress', id: 'write', state: 'running', label });
    return { ...result, own };
  }
  if (desk.plan.minutes === undefined) return Promise.all(writers.map(writeOne));

  // A free key would make them queue anyway, and a section that has not begun can still be steered.
  const results = [];
  for (const [index, own] of writers.entries()) results.push(await writeOne(own, index));
  return results;
}

/** A writer's draft as one main section, whatever headings it chose, citing the passages of the whole report. */
function asSection({ title, sections }: Draft, question: string, offset: number): Section[] {
  const [first, ...rest] = sections;
  if (!first) return [];
  const lead = { ...first, depth: 2, heading: first.heading ?? title ?? clip(question, 120) };
  return reviseClaims([lead, ...rest.map((section) => ({ ...section, depth: 3 }))], ({ verdict, citations }) => ({
    verdict,
    citations: citations.map((citation) => ({ ...citation, source: citation.source + offset })),
  }));
}
