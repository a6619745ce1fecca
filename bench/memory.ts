import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createFactIndex, type Fact, recall } from '../src/evidence/recall.ts';
import { createFootnote, type Footnote } from '../src/index.ts';
import { bm25, percent, readData } from './baseline.ts';

interface Turn {
  id: string;
  speaker: string;
  date: string;
  said: string;
}

interface Conversation {
  turns: Turn[];
  questions: { question: string; evidence: string[] }[];
  /** Two of the five conversations are kept out of the tuning. */
  heldOut: boolean;
}

/** Gives the ids of the turns that it finds. */
type Search = (query: string) => string[] | Promise<string[]>;

const TOKENS = 1000;
const FACTS = 10_000;

const inText = ({ speaker, date, said }: Turn): string => `${speaker} (${date}): ${said}`;

function conversations(): Conversation[] {
  return readData('locomo/locomo10.json').map(({ conversation, qa }, index: number) => ({
    turns: Object.keys(conversation)
      .filter((key) => /^session_\d+$/.test(key))
      .flatMap((key) =>
        conversation[key].map(({ dia_id, speaker, text }) => ({
          id: dia_id,
          speaker,
          date: conversation[`${key}_date_time`],
          said: text,
        })),
      ),
    questions: qa.filter(({ category, evidence }) => category <= 4 && evidence.length > 0),
    heldOut: index % 2 === 1,
  }));
}

async function withFootnote<T>(work: (footnote: Footnote, home: string) => Promise<T>): Promise<T> {
  const home = await mkdtemp(join(tmpdir(), 'footnote-'));
  const footnote = await createFootnote({ home });
  return work(footnote, home).finally(() => footnote.close().then(() => rm(home, { recursive: true })));
}

/** For each question, the share of its needed turns that came back. */
async function shares({ questions }: Conversation, search: Search): Promise<number[]> {
  const all: number[] = [];
  for (const { question, evidence } of questions) {
    const found = await search(question);
    all.push(evidence.filter((id) => found.includes(id)).length / evidence.length);
  }
  return all;
}

function throughLibrary(conversation: Conversation, form: (turn: Turn) => string): Promise<number[]> {
  return withFootnote(async ({ remember, recall }) => {
    const turnOf = new Map<string, string>();
    for (const turn of conversation.turns) turnOf.set((await remember(form(turn))).id, turn.id);
    return shares(conversation, async (query) =>
      (await recall(query, { tokens: TOKENS })).flatMap(({ id }) => turnOf.get(id) ?? []),
    );
  });
}

const METHODS: Record<string, (conversation: Conversation) => Promise<number[]>> = {
  'library, "speaker: words"': (conversation) =>
    throughLibrary(conversation, ({ speaker, said }) => `${speaker}: ${said}`),
  'library, "speaker (date): words"': (conversation) => throughLibrary(conversation, inText),
  // As in a team, where a fact's author and day are not in its text.
  'ranking alone, speaker and date as fields'(conversation) {
    const index = createFactIndex<Fact>();
    for (const { id, speaker, date, said } of conversation.turns) {
      index.add({ id, text: said, author: speaker, savedAt: Date.parse(`${date.split(' on ')[1]} UTC`) });
    }
    return shares(conversation, (query) => recall(index, query, { tokens: TOKENS }).map(({ id }) => id));
  },
  'plain BM25, "speaker (date): words"'(conversation) {
    const search = bm25(conversation.turns.map((turn) => ({ id: turn.id, text: inText(turn) })));
    return shares(conversation, (query) => search(query, TOKENS).map(({ id }) => id));
  },
};

async function timed<T>(inputs: T[], work: (input: T) => Promise<unknown>): Promise<Record<string, string>> {
  const times: number[] = [];
  for (const input of inputs) {
    const start = performance.now();
    await work(input);
    times.push(performance.now() - start);
  }
  times.sort((a, b) => a - b);
  const at = (share: number): string => `${times[Math.floor(times.length * share)].toFixed(1)} ms`;
  return { median: at(0.5), p95: at(0.95) };
}

function timeTable(all: Conversation[]): Promise<object> {
  const turns = all.flatMap(({ turns }) => turns).map(inText);
  const facts = Array.from({ length: FACTS + 200 }, (_, at) => `${turns[at % turns.length]} #${at}`);
  const questions = all.flatMap(({ questions }) => questions.slice(0, 40)).map(({ question }) => question);
  return withFootnote(async ({ remember, recall }, home) => {
    for (const fact of facts.slice(0, FACTS)) await remember(fact);
    const other = await createFootnote({ home });
    const first = await timed(questions.slice(0, 1), other.recall).finally(other.close);
    return {
      'first recall after opening': first,
      'warm recall': { ...(await timed(questions, recall)), target: '20 ms' },
      'one more save': { ...(await timed(facts.slice(FACTS), remember)), target: '10 ms' },
    };
  });
}

export async function run(): Promise<void> {
  const all = conversations();
  const table: Record<string, object> = {};
  for (const [name, method] of Object.entries(METHODS)) {
    const found: number[][] = [];
    for (const conversation of all) found.push(await method(conversation));
    const part = (heldOut: boolean): string => percent(found.filter((_, at) => all[at].heldOut === heldOut).flat());
    table[name] = {
      cases: found.flat().length,
      all: percent(found.flat()),
      tuning: part(false),
      'held out': part(true),
    };
  }
  console.log(`LoCoMo: needed turns in ${TOKENS} tokens. The library's target is 85%.`);
  console.table(table);
  console.log(`With ${FACTS.toLocaleString('en')} facts in one scope:`);
  console.table(await timeTable(all));
}
