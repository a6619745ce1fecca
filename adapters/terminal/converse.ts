import { randomUUID } from 'node:crypto';
import { route } from '../../commands/route.ts';
import type { Button, Incoming, LookUp } from '../../src/chat/adapter.ts';
import { costLine } from '../../src/chat/answer.ts';
import { DAY } from '../../src/core/clock.ts';
import { FootnoteError } from '../../src/core/errors.ts';
import type { NamedFile } from '../../src/core/request.ts';
import type { StoredFile } from '../../src/documents/request-reader.ts';
import { attachmentsOf } from '../../src/runs/attachments.ts';
import { offerButtons } from '../../src/runs/buttons.ts';
import type { Task } from '../../src/runs/run.ts';
import { localRequest, runLocally } from '../../src/runs/run-locally.ts';
import type { Services } from '../../src/runs/services.ts';
import { answerForTerminal } from './answer.ts';
import { printable } from './printable.ts';
import { saveFile } from './save-file.ts';
import { showSteps } from './step-display.ts';
import { wrap } from './wrap.ts';

/** Answers one line, on stdout. Steps and costs go to stderr. */
export type Respond = (line: string, signal: AbortSignal) => Promise<void>;

const OUTPUTS = 'outputs';

const lookUp: LookUp = {
  readThread: async () => ({ messages: [] }),
  describePlace: async () => ({ kind: 'direct', outsiders: false }),
  describeUser: async (id) => ({
    id,
    name: 'You',
    standing: 'admin',
    timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone,
  }),
  canRead: async () => true,
  link: () => undefined,
};

/** A program that reads the output gets whole lines. */
function print(text: string): void {
  const { columns } = process.stdout;
  console.log(columns ? wrap(text, columns) : text);
}

/** A conversation in the terminal, with the commands of chat. Its buttons are pressed by typing `/1`, `/2` and so on. */
export function converse(services: Services, context: StoredFile[]): Respond {
  const conversation = randomUUID();
  let files = context;
  let buttons: Button[] | undefined;
  // `chat -p` leaves after one turn, so its buttons are kept for a `chat -p /1` to press.
  const kept = services.store.table<Button[]>('terminal-buttons');

  async function offer(offered: Button[] = []): Promise<void> {
    buttons = offered;
    await kept.set('last', offered, DAY);
    if (offered.length > 0) console.log(printable(offered.map(({ label }, at) => `/${at + 1} ${label}`).join('   ')));
  }

  async function save(file: NamedFile): Promise<void> {
    console.error(`Saved to ${printable(await saveFile(file, OUTPUTS))}`);
  }

  async function answer(task: Task, signal: AbortSignal): Promise<void> {
    const startedAt = Date.now();
    const steps = showSteps(process.stderr);
    const local = { ...steps, signal, files, conversation };
    const { run, ...result } = await runLocally(task, local, services).catch((error: unknown) => {
      steps.finish(false);
      throw error;
    });
    steps.finish(true);
    if (task.kind === 'agent') files = [];
    print(answerForTerminal(result.report));
    const attachments = await attachmentsOf(result, run, services.store, { withAnswer: task.kind === 'research' });
    for (const note of attachments.notes) console.error(note);
    for (const file of attachments.files) await save(file);
    console.error(costLine(result.report.usage, Date.now() - startedAt));
    await offer(offerButtons(run, result.report));
  }

  return async (line, signal) => {
    const request = localRequest(line, conversation);
    buttons ??= await kept.get('last');
    // They may hold the words of a search, which this line may be about to have forgotten.
    await kept.delete('last');
    const action = /^\/\d+$/.test(line) ? buttons?.[Number(line.slice(1)) - 1]?.action : undefined;
    const incoming: Incoming = action ? { kind: 'click', request, action } : { kind: 'message', request, to: 'bot' };
    const outcome = await route(incoming, services, lookUp);
    if (outcome.kind === 'run') return answer(outcome.task, signal);
    if (outcome.kind !== 'reply') throw new FootnoteError('Nothing is running. Ctrl-C stops a turn.');
    print(printable(outcome.message.text));
    if (outcome.file) await save(outcome.file);
    await offer(outcome.message.buttons);
  };
}
