import { posix } from 'node:path';
import type { Step } from '../agent/fit-prompt.ts';
import { arrange, type Offer, offerNotes } from '../agent/offer.ts';
import type { Line } from '../agent/take-turn.ts';
import { FootnoteError } from '../core/errors.ts';
import { conversationKey } from '../core/place.ts';
import type { Said } from '../core/request.ts';
import type { RunEvent } from '../core/run-context.ts';
import { addUsage, noUsage } from '../core/usage.ts';
import type { StoredFile } from '../documents/request-reader.ts';
import { narrow } from '../evidence/narrow.ts';
import { preferencesOf } from '../memory/preferences.ts';
import { basisOf, fromReport } from '../memory/recollections.ts';
import type { Directory } from '../memory/viewpoint.ts';
import { dayOf } from '../memory/wording.ts';
import type { Findings, Report } from '../reports/report.ts';
import type { Brief, Material } from '../research/brief.ts';
import { selectPassages } from '../research/passages.ts';
import { research } from '../research/research.ts';
import { findFile } from '../workspace/paths.ts';
import { openWorkspace } from '../workspace/workspace.ts';
import { earlierReports, pointTo, RESEARCH_AFRESH, recipeOf, standsAlone } from './earlier-reports.ts';
import type { Journal } from './journal.ts';
import { openMemory, type RunMemory } from './open-memory.ts';
import { readFiles } from './read-files.ts';
import type { Result, Run } from './run.ts';
import { backgroundOf, creditsFor, withoutSecrets, wordsOf, wordsShownBy } from './scene.ts';
import type { Services } from './services.ts';

/** What comes with a question, fetched by whoever knows the platform. */
export interface Inputs extends Directory {
  /** Earlier messages, oldest first. */
  conversation: Line[];
  /** The message that "this" would mean. */
  subject?: Said;
  /** The workspace paths of the files that came with it. */
  attached: string[];
  /** Files for this run alone, which are not kept. */
  files?: StoredFile[];
  /** What could not be fetched, and why. */
  notes: string[];
  /** The asker's, as the platform knows it. */
  timeZone?: string;
  steering?(): string[];
  onText?(text: string): void;
}

/** `steps` are the agent's, for a caller who wants to see them. */
export type Performance = Result & { steps: Step[] };

/** All that a run starts from. */
export interface Setting {
  run: Run;
  inputs: Inputs;
  brief: Brief;
  memory: RunMemory;
  /** The team's own documents, where this place may use them. */
  knowledge: Material[];
}

type Work = Partial<Omit<Performance, 'report'>> & { findings: Findings; offers?: Offer[] };

const IS_THIS_TRUE =
  /^(please |can you )?(is (this|that|it) (really |actually )?(true|right|correct|accurate)|(fact.?check|verify)( (this|that|it))?|stimmt das|est-ce vrai)( please)?[\s?!.]*$/i;
const NOTES_ON_KNOWLEDGE = 3;

/** Does a run's work. It is the same work in chat, in the terminal and in the library. */
export async function perform(run: Run, inputs: Inputs, services: Services, journal: Journal): Promise<Performance> {
  const { task, place, request } = run;
  // The team's own documents and hosts are not for guests.
  const intranet = !place.audience.outsiders;
  const knowledge = intranet ? await services.home.knowledge() : { material: [], notes: [] };
  const memory = await openMemory(run, inputs, services, journal);
  const { language, timezone = inputs.timeZone } = await preferencesOf(services.store, place, request.author.id);
  const brief: Brief = {
    ...(task.kind === 'research' ? { ...task.options, earlier: task.earlier } : { depth: 'quick', web: true }),
    question: task.question,
    date: dayOf(run.createdAt, timezone),
    intranet,
    language,
    conversation: withoutSecrets(inputs.conversation, memory),
    material: [],
    background: backgroundOf(memory),
    steering: inputs.steering,
  };

  const setting = { run, inputs, brief, memory, knowledge: knowledge.material };
  const { findings, offers: offered = [], reports = [], ...rest } = await work(setting, services, journal);
  const offers = arrange(offered);
  await memory.note(memory.recalled);
  const notes = [
    ...findings.notes,
    ...creditsFor(findings, memory),
    ...offerNotes(offers),
    ...inputs.notes,
    ...knowledge.notes.slice(0, NOTES_ON_KNOWLEDGE),
  ];
  const kept = [...[findings, ...reports].map(wordsOf), ...notes, ...journal.events.flatMap(wordsShownBy)].join('\n');
  return {
    outputs: [],
    steps: [],
    ...rest,
    reports,
    report: { ...withAccounts({ ...findings, notes }, journal.events), offers },
    basis: basisOf(kept, task.question, memory.recalled, memory.exchanges),
  };
}

async function work(setting: Setting, services: Services, journal: Journal): Promise<Work> {
  const { run, inputs, brief, knowledge } = setting;
  const { model } = services;
  if (run.task.kind === 'research') return researchOnce(setting, services, journal);
  const statement = IS_THIS_TRUE.test(brief.question) && inputs.attached.length === 0 && inputs.subject?.text;
  if (statement) {
    const { factCheck } = await import('../research/fact-check.ts');
    const material = await bearingOn(statement, knowledge);
    return { findings: await factCheck({ ...brief, question: statement, material }, services, journal) };
  }
  if (!model) return { findings: await investigate(setting, services, journal) };
  const { runAgent } = await import('./run-agent.ts');
  return runAgent(setting, { ...services, model }, journal);
}

/** Points at an earlier report on the same question, or else does the research, with the sources of those like it. */
async function researchOnce(setting: Setting, services: Services, journal: Journal): Promise<Work> {
  const { run, inputs, brief, memory } = setting;
  if (brief.earlier) return { findings: await investigate(setting, services, journal) };
  const recipe = standsAlone(brief, inputs) ? recipeOf(brief) : undefined;
  const { same, lent } = await earlierReports(brief, memory.view);
  if (same && recipe && run.task.reuse) {
    memory.recalled.push(fromReport(same, same.summary.length, memory.view));
    return { findings: pointTo(same, brief, memory.view), offers: [RESEARCH_AFRESH] };
  }
  const earlier = await journal.step('lent', async () => lent);
  const findings = await investigate({ ...setting, brief: { ...brief, earlier } }, services, journal);
  return { findings, recipe: findings.kind === 'quotes' ? undefined : recipe };
}

async function investigate(setting: Setting, services: Services, journal: Journal): Promise<Findings> {
  const { run, inputs, brief, knowledge } = setting;
  const read = await readFiles(await filesOf(run, inputs, services), journal);
  const material = [...read.material, ...(await bearingOn(brief.question, knowledge))];
  if (!brief.web && material.length === 0) {
    throw new FootnoteError(
      read.notes[0] ?? 'With the web off, I have nothing to read. Give me files with --context PATH.',
    );
  }
  const findings = await research({ ...brief, material: [...material, ...messagesIn(inputs)] }, services, journal);
  return { ...findings, notes: [...findings.notes, ...read.notes] };
}

export function withAccounts(findings: Findings, events: RunEvent[]): Report {
  const calls = events.filter((event) => event.type === 'model');
  const standIns = calls.flatMap(({ model, insteadOf }) =>
    insteadOf ? [`${model} stood in for ${insteadOf}, which was not available.`] : [],
  );
  const usage = calls.map((call) => call.usage).reduce(addUsage, noUsage);
  return { ...findings, notes: [...new Set([...findings.notes, ...standIns])], usage };
}

async function filesOf({ place }: Run, { files = [], attached }: Inputs, { store }: Services): Promise<StoredFile[]> {
  const workspace = openWorkspace(store, conversationKey(place));
  const kept = await workspace.list();
  return [
    ...files,
    ...attached.map((path) => ({
      name: posix.basename(path),
      size: findFile(kept, path).size,
      load: () => workspace.read(path),
    })),
  ];
}

/** Research takes all of its material to be to the point, so knowledge that is not stays out. */
async function bearingOn(question: string, knowledge: Material[]): Promise<Material[]> {
  if (knowledge.length === 0) return [];
  const { passages, answered } = selectPassages(await narrow(knowledge, [question]), [question], 1000);
  const isChosen = ({ source }: Material): boolean =>
    passages.some((passage) => passage.source === source && !passage.offTopic);
  return answered[0] ? knowledge.filter(isChosen) : [];
}

function messagesIn({ conversation }: Inputs): Material[] {
  return conversation
    .filter(({ by }) => by === 'other')
    .map(({ author, text }) => ({ source: { kind: 'message', title: `Message from ${author}` }, text }));
}
