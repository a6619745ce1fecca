import { createFactIndex, type Fact, recall } from '../src/evidence/recall.ts';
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

const TOKENS = 1000;

const FORMS: Record<string, (turn: Turn) => Fact> = {
  'speaker and date in the text': ({ id, speaker, date, said }) => ({
    id,
    text: `${speaker} (${date}): ${said}`,
    author: '',
    savedAt: 0,
  }),
  'speaker and date as fields': ({ id, speaker, date, said }) => ({
    id,
    text: said,
    author: speaker,
    savedAt: Date.parse(`${date.split(' on ')[1]} UTC`),
  }),
};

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

function ours(facts: Fact[]): (query: string, tokens: number) => Fact[] {
  const index = createFactIndex();
  for (const fact of facts) index.add(fact);
  return (query, tokens) => recall(index, query, { tokens });
}

/** For each question, the share of its needed turns that came back. */
function shares({ turns, questions }: Conversation, form: (turn: Turn) => Fact, method: typeof ours): number[] {
  const search = method(turns.map(form));
  return questions.map(({ question, evidence }) => {
    const found = new Set(search(question, TOKENS).map(({ id }) => id));
    return evidence.filter((id) => found.has(id)).length / evidence.length;
  });
}

function timeReport(all: Conversation[]): string {
  const turns = all.flatMap(({ turns }) => turns).map(FORMS['speaker and date in the text']);
  const facts = Array.from({ length: 10_000 }, (_, at) => ({ ...turns[at % turns.length], id: `${at}` }));
  const questions = all.flatMap(({ questions }) => questions.slice(0, 40));
  const start = performance.now();
  const search = ours(facts);
  const added = performance.now();
  for (const { question } of questions) search(question, TOKENS);
  const each = (performance.now() - added) / questions.length;
  return `With 10,000 facts, a recall takes ${each.toFixed(1)} ms and adding one ${((added - start) / facts.length).toFixed(3)} ms.`;
}

export async function run(): Promise<void> {
  const all = conversations();
  const plain: typeof ours = (facts) => bm25(facts.map((fact) => ({ ...fact, title: fact.author })));
  const table = Object.entries(FORMS).map(([name, form]) => {
    const found = all.map((conversation) => shares(conversation, form, ours));
    const part = (heldOut: boolean): string => percent(found.filter((_, at) => all[at].heldOut === heldOut).flat());
    const BM25 = percent(all.flatMap((conversation) => shares(conversation, form, plain)));
    return [
      `LoCoMo, ${name}`,
      {
        tokens: TOKENS,
        cases: found.flat().length,
        BM25,
        all: percent(found.flat()),
        tuning: part(false),
        'held out': part(true),
      },
    ];
  });
  console.table(Object.fromEntries(table));
  console.log(timeReport(all));
}
