import { FootnoteError } from '../core/errors.ts';
import type { NamedFile, Said } from '../core/request.ts';
import type { RunContext, RunEvent } from '../core/run-context.ts';
import { addUsage, noUsage } from '../core/usage.ts';
import { count } from '../core/words.ts';
import { readDocument } from '../documents/read-document.ts';
import type { Findings, Report } from '../reports/report.ts';
import type { Material } from '../research/brief.ts';
import { research } from '../research/research.ts';
import type { Journal } from './journal.ts';
import type { Run } from './run.ts';
import type { Services } from './services.ts';

/** What comes with a question, fetched by whoever knows the platform. */
export interface Inputs {
  files: NamedFile[];
  /** Earlier messages, oldest first. */
  conversation: (Said & { ours: boolean })[];
  /** What could not be fetched, and why. */
  notes: string[];
}

/** Does a run's work. It is the same work in chat, in the terminal and in the library. */
export async function perform(run: Run, inputs: Inputs, services: Services, journal: Journal): Promise<Report> {
  const { question, options } = run.task;
  const read = await readFiles(inputs.files, journal);
  const notes = [...inputs.notes, ...read.notes];
  if (!options.web && read.material.length === 0) {
    throw new FootnoteError(notes[0] ?? 'With the web off, I have nothing to read. Give me files with --context PATH.');
  }

  const messages = inputs.conversation
    .filter(({ ours, text }) => !ours && text)
    .map(({ author, text }): Material => ({ source: { kind: 'message', title: `Message from ${author.name}` }, text }));
  const brief = {
    ...options,
    question,
    date: new Date(run.createdAt).toISOString().slice(0, 10),
    intranet: !run.place.audience.outsiders,
    conversation: inputs.conversation.map(({ author, text }) => ({ author: author.name, text })),
    material: [...read.material, ...messages],
  };
  const findings = await research(brief, services, journal);
  return withAccounts({ ...findings, notes: [...findings.notes, ...notes] }, journal.events);
}

/** A file that cannot be read is named, and the run goes on with the rest. */
async function readFiles(files: NamedFile[], run: RunContext): Promise<{ material: Material[]; notes: string[] }> {
  const material: Material[] = [];
  const notes: string[] = [];
  if (files.length === 0) return { material, notes };

  run.emit({ type: 'progress', id: 'files', state: 'running', label: `Reading ${count(files.length, 'file')}` });
  for (const { name, bytes, contentType } of files) {
    try {
      const { text, published } = await readDocument(bytes, { name, contentType }, run.signal);
      material.push({ source: { kind: 'file', title: name, published }, text });
    } catch (error) {
      if (!(error instanceof FootnoteError)) throw error;
      notes.push(error.message);
    }
  }
  const label = `Read ${notes.length > 0 ? `${material.length} of ` : ''}${count(files.length, 'file')}`;
  run.emit({ type: 'progress', id: 'files', state: material.length > 0 ? 'done' : 'failed', label });
  return { material, notes };
}

function withAccounts(findings: Findings, events: RunEvent[]): Report {
  const calls = events.filter((event) => event.type === 'model');
  const standIns = calls.flatMap(({ model, insteadOf }) =>
    insteadOf ? [`${model} stood in for ${insteadOf}, which was not available.`] : [],
  );
  const usage = calls.map((call) => call.usage).reduce(addUsage, noUsage);
  return { ...findings, notes: [...findings.notes, ...new Set(standIns)], usage };
}
