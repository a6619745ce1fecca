import { isRefusal } from '../../chat/adapter.ts';
import { answerText, costLine } from '../../chat/answer.ts';
import type { Chat } from '../../chat/chat.ts';
import { servesIn } from '../../chat/gate.ts';
import { escapeLine } from '../../reports/markdown-text.ts';
import { attachmentsOf } from '../attachments.ts';
import { answerButtons } from '../buttons.ts';
import { attach } from '../deliver.ts';
import { recordExchange } from '../history.ts';
import { type Result, type Run, saveRun } from '../run.ts';
import type { Services } from '../services.ts';
import { requestOf, turnId, type Watch } from './watches.ts';

/** Posts a turn's report once, as a run like any other: its buttons work, and follow-up questions know of it. */
export async function postReport(
  run: Run,
  result: Result,
  lead: string,
  chat: Chat,
  services: Services,
): Promise<void> {
  const { store, clock } = services;
  const { report } = result;
  await saveRun(store, { ...run, ending: { kind: 'answered', ...result } });
  await chat.outbox.post(run.place, {
    key: `${run.id}:ending`,
    notify: run.request.author.id,
    text: `**${lead}:** ${escapeLine(run.task.question)}\n\n${answerText(report)}`,
    footer: `${costLine(report.usage, clock.now() - run.createdAt)} · /footnote watches`,
    buttons: answerButtons(run, result),
  });
  await attach(await attachmentsOf(result, run, store), run, run.id, chat);
  await recordExchange(store, run, result);
}

/** Says something about a watch where it posts, or else to its owner alone. Throws if the platform does not answer. */
export async function tell(watch: Watch, words: string, chat: Chat): Promise<void> {
  const { at, owner } = watch;
  const text = escapeLine(words);
  const key = `${turnId(watch)}:notice`;
  const unlessRefused = (error: unknown): undefined => {
    if (!isRefusal(error)) throw error;
  };
  const mayPost = !at.team || (await servesIn(chat, at).catch(() => false));
  if (mayPost && (await chat.outbox.post(at, { key, text, notify: owner.id }).catch(unlessRefused))) return;
  await chat.adapter.replyPrivately(requestOf(watch), { text }).catch(unlessRefused);
}
