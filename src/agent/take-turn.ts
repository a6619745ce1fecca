import type { RunContext } from '../core/run-context.ts';
import { clip, count } from '../core/words.ts';
import { ModelError } from '../model/model.ts';
import type { Findings } from '../reports/report.ts';
import { attempt } from '../research/outage.ts';
import { quotesOnly } from '../research/quotes.ts';
import type { Workspace, WorkspaceFile } from '../workspace/workspace.ts';
import type { Step } from './fit-prompt.ts';
import { footnoteWriting, isOutput, languageOf } from './footnote-writing.ts';
import { type Finish, type Job, runLoop } from './loop.ts';
import { agentPrompt, requestPrompt, type Setting } from './prompts.ts';
import { lookAtFiles, setScene } from './set-scene.ts';
import { type Agent, type Extras, mergeExtras } from './tool.ts';

export interface Line {
  by: 'asker' | 'other' | 'footnote';
  author: string;
  text: string;
  /** The pages that an answer of ours rested on. */
  addresses?: string[];
}

/** What a turn is asked, beside the question in its brief. */
export interface Turn extends Pick<Job, 'maxSteps' | 'onText'>, Pick<Setting, 'earlier'> {
  asker: string;
  /** Oldest first. */
  conversation: Line[];
  /** How many messages that the question is about were left out of `conversation`. */
  skipped: number;
  /** The paths of the files that came with the question. */
  attached: string[];
  /** Standing instructions, from whoever runs Footnote. */
  instructions: string[];
}

export interface Answer extends Pick<Required<Extras>, 'reports' | 'offers'> {
  findings: Findings;
  /** What is new in `outputs/`. */
  outputs: string[];
  steps: Step[];
}

const CUT_SHORT: Record<NonNullable<Finish['cutShort']>, string> = {
  steps: 'I reached my limit of steps, so this is my best answer so far.',
  repeats: 'I was repeating myself, so this is my best answer so far.',
  length: 'This answer was cut off at its length limit. Ask me to go on.',
};

/** One turn of the agent: from a question to a checked answer and its files. */
export async function takeTurn(turn: Turn, agent: Agent, run: RunContext): Promise<Answer> {
  const { brief, workspace, ledger } = agent;
  const before = await run.step('files', () => workspace.list());
  const { history, ambient, given } = await setScene(turn, agent);
  const looks = await lookAtFiles(turn.attached, agent, run);
  const hasRead = (): boolean => ledger.passages.length > given;

  const passages = [ambient, ...looks.map(({ text }) => text)];
  const job: Job = {
    system: agentPrompt(agent.skills, turn.instructions),
    history,
    request: requestPrompt(`${turn.asker}: ${brief.question}`, {
      ...brief,
      files: before,
      passages,
      earlier: turn.earlier,
    }),
    task: brief.question,
    maxSteps: turn.maxSteps,
    steering: brief.steering,
    // Nobody sees a cited sentence before its check.
    onText: (text) => turn.onText?.(hasRead() ? '' : text.replace(/[^.!?\n]*[.!?]? ?[[【]\d.*/s, '')),
  };
  const hasOthers = turn.conversation.some(({ by }) => by === 'other');
  const hasDocuments =
    before.length > 0 || ledger.passages.some(({ source }) => ['file', 'page'].includes(source.kind));
  const exposed = agent.exposed || hasOthers || hasDocuments;
  const { value: finish, failure } = await attempt(runLoop(job, { ...agent, exposed }, run));
  const { text = '', steps = [], unseen = [], cutShort } = finish ?? {};
  const results = steps.flatMap(({ calls }) => calls.map(({ result }) => result));
  const { notes, reports, offers, charts } = mergeExtras([
    ...looks.map((look) => (look.failed ? { notes: [look.text] } : look)),
    ...results,
  ]);

  const paths = await changedSince(before, workspace);
  // A later turn would not attach these files, since they would no longer be new.
  const hasAnything = hasRead() || paths.some(isOutput);
  if (failure && !hasAnything) throw failure;
  const written = await footnoteWriting({ answer: text, paths, charts, hasRead: hasRead() && !failure }, agent, run);
  const isEmpty = written.sections.length === 0;
  if (isEmpty && !hasAnything && written.leftOut.length === 0) {
    throw new ModelError('bad-output', 'The model wrote no answer. Please ask again.');
  }

  const missed = turn.skipped + unseen.filter((at) => turn.conversation[at]?.by === 'other').length;
  const caveats = [
    isEmpty && excuse(hasRead() || !hasAnything, failure?.message),
    cutShort && CUT_SHORT[cutShort],
    missed > 0 &&
      `This thread is more than I can read at once: I skipped or cut ${count(missed, 'message')}. Attach long text as a file.`,
  ].filter((note) => typeof note === 'string');
  const { question, date } = brief;
  const findings: Findings = {
    ...(isEmpty ? quotesOnly(ledger.passages.slice(given)) : written),
    kind: isEmpty ? 'quotes' : 'answer',
    question,
    title: clip(question, 150),
    language: languageOf(agent, question),
    leftOut: written.leftOut,
    notes: [...caveats, ...notes, ...written.notes],
    date,
  };
  return { findings, reports, offers, steps, outputs: (await changedSince(before, workspace)).filter(isOutput) };
}

async function changedSince(before: WorkspaceFile[], workspace: Workspace): Promise<string[]> {
  const versions = new Map(before.map(({ path, version }) => [path, version]));
  return (await workspace.list()).filter(({ path, version }) => versions.get(path) !== version).map(({ path }) => path);
}

function excuse(hasQuotes: boolean, outage: string | undefined): string {
  if (hasQuotes) return `Quotes only. ${outage ?? 'I could confirm nothing that I had written.'}`;
  return `Here is what I had saved. ${outage ?? 'The model wrote no answer to go with it.'}`;
}
