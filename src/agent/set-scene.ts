import type { RunContext } from '../core/run-context.ts';
import { narrow } from '../evidence/narrow.ts';
import type { Message } from '../model/model.ts';
import { type Passage, selectPassages } from '../research/passages.ts';
import { addressesFrom, addressesTyped } from './addresses.ts';
import { callTool, type Observation, toolContext } from './call-tool.ts';
import type { Turn } from './take-turn.ts';
import { type Agent, mergeExtras } from './tool.ts';

const FILES_LOOKED_AT = 4;
const KNOWLEDGE_TOKENS = 400;

/** Numbers what can be cited before any tool has run. `given` is how many passages that makes. */
export async function setScene(
  { conversation, asker }: Turn,
  agent: Agent,
): Promise<{ history: Message[]; ambient: string; given: number }> {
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

  const known = selectPassages(await narrow(knowledge, [brief.question]), [brief.question], KNOWLEDGE_TOKENS);
  const background = [
    ...memory.recalled.flatMap(({ source, text }) => (source ? [{ source, text }] : [])),
    ...(known.answered[0] ? known.passages.filter(({ offTopic }) => !offTopic) : []),
  ];
  const ambient = ledger.show(background);
  return { history, ambient, given: Math.max(...numbers, ...ledger.add(background)) };
}

/** Reading the new files before the first call spares the model a step. */
export async function lookAtFiles(paths: string[], agent: Agent, run: RunContext): Promise<Observation[]> {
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
