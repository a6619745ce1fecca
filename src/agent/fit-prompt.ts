import { clip } from '../core/words.ts';
import type { Message, ToolCall } from '../model/model.ts';
import { parseJson } from '../model/read-output.ts';
import { countTokens } from '../model/tokens.ts';
import type { Observation } from './call-tool.ts';
import type { Job } from './loop.ts';

/** One reply of the model, with what the asker said before it and what its calls gave. */
export interface Step {
  heard: string[];
  text: string;
  calls: (ToolCall & { result: Observation; lasting?: boolean })[];
}

/** Every step pays for the whole prompt again, so even a paid key is spared more than this. */
const MOST_TOKENS = 16_000;
/** The marks around a message, and the wrapping of a tool call. */
const MESSAGE_TOKENS = 16;
const SHORTENED = '(shortened)';
/** The parts of the room that a long message is cut to, in turn. */
const SHARES = [0.7, 0.5, 0.3, 0.15];

/** The job so far in at most `room` tokens. What is oldest and least needed shrinks first. */
export function fitPrompt(
  { system, history, request, task }: Job,
  steps: Step[],
  heard: string[],
  room: number,
): Message[] {
  const head: Message[] = [{ role: 'system', content: system }];
  const past = history.map((message) => [{ ...message }]);
  const asked: Message[] = [{ role: 'user', content: request }];
  const work = steps.map(messagesOf);
  const all = (): Message[] => [head, ...past, asked, ...work, heard.map(fromAsker)].flat();
  const most = Math.min(room, MOST_TOKENS);
  // No token is shorter than a byte, so a short prompt need not wait for the vocabulary to load.
  if (Buffer.byteLength(JSON.stringify(all())) <= most) return all();

  const lasting = new Set(steps.flatMap(({ calls }) => calls.filter((call) => call.lasting).map(({ id }) => id)));
  const isLasting = (message: Message): boolean => message.role === 'tool' && lasting.has(message.toolCallId);
  const older = work.slice(0, -1);
  const results = older.flat().filter((message) => message.role !== 'user' && !isLasting(message));
  const cuts = [
    ...past.slice(0, -4).map((group) => () => group.splice(0)),
    ...results.map((message) => () => shorten(message, 160, 1200)),
    ...SHARES.flatMap((share) => past.flat().map((message) => () => shorten(message, room * 4, room * 4 * share))),
    ...past.flat().map((message) => () => shorten(message, 600, 1200)),
    ...results.map((message) => () => shorten(message, 160, 200)),
    ...past.map((group) => () => group.splice(0)),
    ...older.map((group) => () => group.splice(0, group.length, ...group.filter(({ role }) => role === 'user'))),
    ...SHARES.flatMap((share) => [
      ...(work.at(-1) ?? []).map((message) => () => shorten(message, room * 4, room * 4 * share)),
      ...asked.map((message) => () => shortenRequest(message, task, room * 4 * share)),
    ]),
    // Half a question gets a wrong answer, so one that cannot be shown whole even once is refused as too large.
    ...(steps.length > 0 ? asked : []).map((message) => () => shorten(message, room, room)),
  ];

  const sizes = new Map<string, number>();
  const sizeOf = (message: Message): number => {
    const text = message.content + (message.role === 'assistant' ? JSON.stringify(message.toolCalls ?? '') : '');
    if (!sizes.has(text)) sizes.set(text, countTokens(text) + MESSAGE_TOKENS);
    return sizes.get(text) ?? 0;
  };
  for (const cut of cuts) {
    if (all().reduce((sum, message) => sum + sizeOf(message), 0) <= most) break;
    cut();
  }
  return all();
}

function messagesOf({ heard, text, calls }: Step): Message[] {
  const toolCalls = calls.map(({ id, name, arguments: input }) => ({ id, name, arguments: input }));
  return [
    ...heard.map(fromAsker),
    { role: 'assistant', content: text, ...(calls.length > 0 && { toolCalls }) },
    ...calls.map(({ id, result }): Message => ({ role: 'tool', toolCallId: id, content: result.text })),
  ];
}

function fromAsker(content: string): Message {
  return { role: 'user', content };
}

/** Shortens what comes with the asker's words, and never the words. */
function shortenRequest(message: Message, words: string, length: number): void {
  const setting = fromAsker(message.content.slice(0, message.content.length - words.length));
  shorten(setting, length, length);
  message.content = setting.content + words;
}

/** Keeps the start of each line, where a passage has its number, and the last line, where a request has its question. */
function shorten(message: Message, lineLength: number, length: number): void {
  if (message.content.length > length) {
    const lines = message.content.split('\n').filter((line) => line && line !== SHORTENED);
    const last = message.role === 'user' && lines.length > 1 ? clip(lines.pop() ?? '', length / 2) : '';
    const start = lines.map((line) => (line.length > lineLength ? clip(line, lineLength) : line)).join('\n');
    message.content = [start.slice(0, length - last.length).toWellFormed(), SHORTENED, last].join('\n').trim();
  }
  if (message.role !== 'assistant') return;
  const brief = (_: string, value: unknown): unknown =>
    typeof value === 'string' && value.length > length ? `${clip(value, length)} ${SHORTENED}` : value;
  for (const call of message.toolCalls ?? []) call.arguments = JSON.stringify(parseJson(call.arguments) ?? {}, brief);
}
