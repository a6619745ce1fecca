import { posix } from 'node:path';
import type { Step } from '../agent/fit-prompt.ts';
import { arrange, type Offer, offerNotes } from '../agent/offer.ts';
import type { Line } from '../agent/take-turn.ts';
import { FootnoteError } from '../core/errors.ts';
import { conversationKey } from '../core/place.ts';
import type { NamedFile, Said } from '../core/request.ts';
import type { RunEvent } from '../core/run-context.ts';
import { addUsage, noUsage } from '../core/usage.ts';
import type { Findings, Report } from '../reports/report.ts';
import type { Brief, Material } from '../research/brief.ts';
import { selectPassages } from '../research/passages.ts';
import { research } from '../research/research.ts';
import { openWorkspace } from '../workspace/workspace.ts';
import type { Journal } from './journal.ts';
import { readFiles } from './read-files.ts';
import type { Result, Run } from './run.ts';
import type { Services } from './services.ts';

/** What comes with a question, fetched by whoever knows the platform. */
export interface Inputs {
  /** Earlier messages, oldest first. */
  conversation: Line[];
  /** The message that "this" would mean. */
  subject?: Said;
  /** The workspace paths of the files that came with it. */
  attached: string[];
  /** Files for this run alone, which are not kept. */
  files?: NamedFile[];
  /** What could not be fetched, and why. */
  notes: string[];
  steering?(): string[];
  onText?(text: string): void;
}

/** `steps` are the agent's, for a caller who wants to see them. */
export type Performance = Result & { steps: Step[] };

const IS_THIS_TRUE =
  /^(please |can you )?(is (this|that|it) (really |actually )?(true|right|correct|accurate)|(fact.?check|verify)( (this|that|it))?|stimmt das|est-ce vrai)( please)?[\s?!.]*$/i;
const NOTES_ON_KNOWLEDGE = 3;

/** Does a run's work. It is the same work in chat, in the terminal and in the library. */
export async function perform(run: Run, inputs: Inputs, services: Services, journal: Journal): Promise<Performance> {
  const { task, place } = run;
  const { model, home } = services;
  // The team's own documents and hosts are not for guests.
  const intranet = !place.audience.outsiders;
  const knowledge = intranet ? await home.knowledge() : { material: [], notes: [] };
  const brief: Brief = {
    ...(task.kind === 'research' ? { ...task.options, earlier: task.earlier } : { depth: 'quick', web: true }),
    question: task.question,
    date: new Date(run.createdAt).toISOString().slice(0, 10),
    intranet,
    conversation: inputs.conversation,
    material: [],
    steering: inputs.steering,
  };
  const finish = (findings: Findings, more: Partial<Performance> & { offers?: Offer[] } = {}): Performance => {
    const { offers: offered = [], ...rest } = more;
    const offers = arrange(offered);
    const notes = [
      ...findings.notes,
      ...offerNotes(offers),
      ...inputs.notes,
      ...knowledge.notes.slice(0, NOTES_ON_KNOWLEDGE),
    ];
    return {
      reports: [],
      outputs: [],
      steps: [],
      ...rest,
      report: { ...withAccounts({ ...findings, notes }, journal.events), offers },
    };
  };

  const statement = IS_THIS_TRUE.test(task.question) && inputs.attached.length === 0 && inputs.subject?.text;
  if (task.kind === 'agent' && statement) {
    const { factCheck } = await import('../research/fact-check.ts');
    const material = bearingOn(statement, knowledge.material);
    return finish(await factCheck({ ...brief, question: statement, material }, services, journal));
  }
  if (task.kind === 'agent' && model) {
    const { runAgent } = await import('./run-agent.ts');
    const setting = { run, inputs, brief, knowledge: knowledge.material, model };
    const { findings, ...rest } = await runAgent(setting, services, journal);
    return finish(findings, rest);
  }

  const read = await readFiles([...(inputs.files ?? []), ...(await attachedFiles(run, inputs, services))], journal);
  const material = [...read.material, ...bearingOn(task.question, knowledge.material)];
  if (!brief.web && material.length === 0) {
    throw new FootnoteError(
      read.notes[0] ?? 'With the web off, I have nothing to read. Give me files with --context PATH.',
    );
  }
  const findings = await research({ ...brief, material: [...material, ...messagesIn(inputs)] }, services, journal);
  return finish({ ...findings, notes: [...findings.notes, ...read.notes] });
}

export function withAccounts(findings: Findings, events: RunEvent[]): Report {
  const calls = events.filter((event) => event.type === 'model');
  const standIns = calls.flatMap(({ model, insteadOf }) =>
    insteadOf ? [`${model} stood in for ${insteadOf}, which was not available.`] : [],
  );
  const usage = calls.map((call) => call.usage).reduce(addUsage, noUsage);
  return { ...findings, notes: [...new Set([...findings.notes, ...standIns])], usage };
}

function attachedFiles({ place }: Run, { attached }: Inputs, { store }: Services): Promise<NamedFile[]> {
  const workspace = openWorkspace(store, conversationKey(place));
  return Promise.all(attached.map(async (path) => ({ name: posix.basename(path), bytes: await workspace.read(path) })));
}

/** Research takes all of its material to be to the point, so knowledge that is not stays out. */
function bearingOn(question: string, knowledge: Material[]): Material[] {
  if (knowledge.length === 0) return [];
  const { passages, answered } = selectPassages(knowledge, [question], 1000);
  const isChosen = ({ source }: Material): boolean =>
    passages.some((passage) => passage.source === source && !passage.offTopic);
  return answered[0] ? knowledge.filter(isChosen) : [];
}

function messagesIn({ conversation }: Inputs): Material[] {
  return conversation
    .filter(({ by }) => by === 'other')
    .map(({ author, text }) => ({ source: { kind: 'message', title: `Message from ${author}` }, text }));
}
