import { ChatError } from '../chat/adapter.ts';
import { answerText, costLine } from '../chat/answer.ts';
import type { Chat } from '../chat/chat.ts';
import { fileNameFor } from '../reports/file-name.ts';
import { toMarkdown } from '../reports/markdown.ts';
import { escapeLine } from '../reports/markdown-text.ts';
import type { Report } from '../reports/report.ts';
import type { Run } from './run.ts';

/** Posts the answer as a new message, so that it notifies, and attaches the report. */
export async function deliver(run: Run, report: Report, { outbox }: Chat, now: number): Promise<void> {
  const { id, place, request, createdAt } = run;
  const footer = costLine(report.usage, now - createdAt);
  await outbox.post(place, { key: `${id}:answer`, text: answerText(report), notify: request.author.id, footer });
  if (report.kind === 'answer' && report.sources.length === 0) return;

  const markdown = toMarkdown(report);
  const file = { name: fileNameFor(report.title, 'md'), bytes: Buffer.from(markdown), contentType: 'text/markdown' };
  try {
    await outbox.upload(place, { key: `${id}:report`, ...file });
  } catch (error) {
    if (!(error instanceof ChatError)) throw error;
    const text = `${escapeLine(error.message)} The report follows as text.\n\n${markdown}`;
    await outbox.post(place, { key: `${id}:report-as-text`, text });
  }
}
