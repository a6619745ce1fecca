import { isRefusal, type Message } from '../chat/adapter.ts';
import { answerText, costLine } from '../chat/answer.ts';
import type { Chat } from '../chat/chat.ts';
import { count } from '../core/words.ts';
import { toMarkdown } from '../reports/markdown.ts';
import { escapeLine } from '../reports/markdown-text.ts';
import { type Attachments, attachmentsOf } from './attachments.ts';
import { budgetOf, reportsLeftLine } from './budget.ts';
import { answerButtons, runButton } from './buttons.ts';
import type { Ending, Result, Run } from './run.ts';
import type { Services } from './services.ts';

const MAX_FILES = 10;

/** Shows how a run ended, in a new message so that it notifies. Doing it again sends only what is still missing. */
export async function deliver(run: Run, ending: Ending, chat: Chat, services: Services): Promise<void> {
  if (ending.kind === 'answered') return answer(run, ending, chat, services);
  if (ending.kind === 'failed') return say(run, { text: ending.cause, buttons: [runButton('retry', run)] }, chat);
  if (ending.kind === 'joined') return;
  const { report } = ending;
  if (report) return answer(run, { report, reports: [], outputs: [] }, chat, services);
  await say(run, { text: 'Stopped, before I had found anything.' }, chat);
}

async function answer(run: Run, result: Result, chat: Chat, services: Services): Promise<void> {
  const { store, clock } = services;
  const { report } = result;
  const left = reportsLeftLine(await budgetOf(run.request, services));
  const footer = [costLine(report.usage, clock.now() - run.createdAt), left].filter(Boolean).join(' · ');
  const [{ files, notes }] = await Promise.all([
    attachmentsOf(result, run, store),
    say(run, { text: answerText(report), footer, buttons: answerButtons(run, result) }, chat),
  ]);
  if (files.length > MAX_FILES) {
    notes.push(`I attached ${MAX_FILES} of ${count(files.length, 'file')}. Ask me for the others, or for a zip.`);
  }
  await attach({ files: files.slice(0, MAX_FILES), notes }, run, run.id, chat);
}

/** Where it may not post, the asker still hears of it. */
async function say({ id, place, request }: Run, message: Message, { outbox, adapter }: Chat): Promise<void> {
  try {
    await outbox.post(place, { key: `${id}:ending`, notify: request.author.id, ...message });
  } catch (error) {
    if (!isRefusal(error)) throw error;
    await adapter.replyPrivately(request, { text: escapeLine(error.message) });
  }
}

/** A file that the platform refuses is named with the cause, and a report then follows as text. */
export async function attach({ files, notes }: Attachments, { place }: Run, key: string, chat: Chat): Promise<void> {
  const lines = notes.map(escapeLine);
  for (const [index, { report, ...file }] of files.entries()) {
    try {
      await chat.outbox.upload(place, { key: `${key}:file:${index}`, ...file });
    } catch (error) {
      if (!isRefusal(error)) throw error;
      const instead = report
        ? `The report follows as text.\n\n${toMarkdown(report)}`
        : `So ${escapeLine(file.name)} is missing.`;
      lines.push(`${escapeLine(error.message)} ${instead}`);
    }
  }
  if (lines.length === 0) return;
  await chat.outbox.post(place, { key: `${key}:about-files`, text: lines.join('\n\n') }).catch((error: unknown) => {
    if (!isRefusal(error)) throw error;
  });
}
