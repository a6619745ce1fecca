import type { RunContext } from '../core/run-context.ts';
import { clip, count } from '../core/words.ts';
import { type Message, ModelError } from '../model/model.ts';
import type { Findings } from '../reports/report.ts';
import { attempt } from '../research/outage.ts';
import { type Passage, selectPassages } from '../research/passages.ts';
import { quotesOnly } from '../research/quotes.ts';
import { addressesFrom, addressesTyped } from './addresses.ts';
import { callTool, type Observation, toolContext } from './call-tool.ts';
import type { Step } from './fit-prompt.ts';
import { footnoteWriting, languageOf } from './footnote-writing.ts';
import { type Finish, type Job, runLoop } from './loop.ts';
import { agentPrompt, requestPrompt, type Setting } from './prompts.ts';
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
  /** The paths of the files that came with the question. */
  attached: string[];
  /** Standing instructions, from whoever runs Footnote. */
  instructions: string[];
}

export interface Answer extends Omit<Required<Extras>, 'addresses' | 'notes'> {
  findings: Findings;
  /** What is new in `outputs/`. */
  outputs: string[];
  steps: Step[];
}

const FILES_LOOKED_AT = 4;
const KNOWLEDGE_TOKENS = 400;

const CUT_SHORT: Record<NonNullable<Finish['cutShort']>, string> = {
  steps: 'I reached my limit of steps, so this is my best answer so far.',
  repeats: 'I was repeating myself, so this is my best answer so far.',
  length: 'This answer was cut off at its length limit. Ask me to go on.',
};

/** One turn of the agent: from a question to a checked answer and its files. */
export async function takeTurn(turn: Turn, agent: Agent, run: RunContext): Promise<Answer> {
  const { brief, workspace, ledger } = agent;
  const before = await run.step('files', () => workspace.list());
  const { history, ambient, given } = setScene(turn, agent);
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
  const missed = unseen.filter((at) => turn.conversation[at]?.by === 'other').length;
  const outage = failure?.message;

  const changed = (await workspace.list()).filter(
    (file) => !before.some(({ path, version }) => path === file.path && version === file.version),
  );
  const paths = changed.map(({ path }) => path);
  const outputs = paths.filter((path) => path.startsWith('outputs/'));
  // A later turn would not attach these files, since they would no longer be new.
  const hasAnything = hasRead() || outputs.length > 0;
  if (failure && !hasAnything) throw failure;
  const written = await footnoteWriting({ answer: text, paths, hasRead: hasRead() && !outage }, agent, run);
  const isEmpty = written.sections.length === 0;
  if (isEmpty && !hasAnything && written.leftOut.length === 0) {
    throw new ModelError('bad-output', 'The model wrote no answer. Please ask again.');
  }

  const {
    notes,
    addresses: _,
    ...extras
  } = mergeExtras([
    { notes: isEmpty ? [excuse(hasRead() || outputs.length === 0, outage)] : [] },
    { notes: cutShort ? [CUT_SHORT[cutShort]] : [] },
    {
      notes:
        missed > 0
          ? [
              `This thread is more than I can read at once: I skipped or cut ${count(missed, 'message')}. Attach long text as a file.`,
            ]
          : [],
    },
    ...looks.map((look) => (look.failed ? { notes: [look.text] } : look)),
    ...steps.flatMap(({ calls }) => calls.map(({ result }) => result)),
    written,
  ]);
  const { question, date } = brief;
  const findings: Findings = {
    ...(isEmpty ? quotesOnly(ledger.passages.slice(given)) : written),
    kind: isEmpty ? 'quotes' : 'answer',
    question,
    title: clip(question, 150),
    language: languageOf(agent, question),
    leftOut: written.leftOut,
    notes,
    date,
  };
  return { ...extras, findings, outputs, steps };
}

function excuse(hasQuotes: boolean, outage: string | undefined): string {
  if (hasQuotes) return `Quotes only. ${outage ?? 'I could confirm nothing that I had written.'}`;
  return `Here is what I had saved. ${outage ?? 'The model wrote no answer to go with it.'}`;
}

/** Numbers what can be cited before any tool has run. `given` is how many passages that makes. */
function setScene({ conversation, asker }: Turn, agent: Agent): { history: Message[]; ambient: string; given: number } {
  const { brief, ledger, addresses, knowledge, memory } = agent;
  const message = (author: string, text: string): Passage => ({
    source: { kind: 'message', title: `Message from ${author}` },
    text,
  });
  const numbers = ledger.add([message(asker, brief.question)]);
  // An address in an earlier answer, in a line of code for one, may be the model's own work.
  const typed = conversation.filter(({ by }) => by !== 'footnote').map(({ text }) => text);
  addresses.add(addressesTyped([brief.question, ...typed].join('\n')));
  const readBefore = conversation.flatMap((line) => line.addresses ?? []);
  addresses.add(addressesFrom('found', readBefore));

  const history = conversation.map(({ by, author, text }): Message => {
    if (by === 'footnote') return { role: 'assistant', content: text };
    if (by === 'asker') return { role: 'user', content: `${author}: ${text}` };
    numbers.push(...ledger.add([message(author, text)]));
    return { role: 'user', content: `[${numbers.at(-1)}] ${author}: ${text}` };
  });

  const known = selectPassages(knowledge, [brief.question], KNOWLEDGE_TOKENS);
  const background = [
    ...memory.recalled.flatMap(({ source, text }) => (source ? [{ source, text }] : [])),
    ...(known.answered[0] ? known.passages.filter(({ offTopic }) => !offTopic) : []),
  ];
  const ambient = ledger.show(background);
  return { history, ambient, given: Math.max(...numbers, ...ledger.add(background)) };
}

/** Reading the new files before the first call spares the model a step. */
async function lookAtFiles(paths: string[], agent: Agent, run: RunContext): Promise<Observation[]> {
  const context = await toolContext(agent.brief.question, agent, run);
  const reads = paths.map((path) => ({ id: `look:${path}`, name: 'file_read', arguments: JSON.stringify({ path }) }));
  const search = { id: 'look', name: 'file_search', arguments: JSON.stringify({ query: agent.brief.question }) };
  // Among many files, the first few are seldom those that matter.
  const chosen = reads.length > FILES_LOOKED_AT ? [...reads.slice(0, 2), search] : reads;
  const room = Math.floor(context.room * Math.min(2, 2.4 / chosen.length));
  const looks = await Promise.all(
    chosen.map((call) => run.step(call.id, () => callTool(call, call.id, { ...context, room }))),
  );
  agent.addresses.add(mergeExtras(looks).addresses);
  return looks;
}
