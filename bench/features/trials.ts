import { mkdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { saveFact } from '../../src/memory/facts.ts';
import { FORMATS } from '../../src/reports/formats/render.ts';
import { viewpointOf } from '../../src/runs/open-memory.ts';
import { openServices } from '../../src/runs/services.ts';
import { call } from '../../test/fakes/agent.ts';
import { analyst, passagesIn, questionIn } from '../../test/fakes/analyst.ts';
import type { Script } from '../../test/fakes/groq.ts';
import { ledger, MB, prose } from '../../test/runs/large-files.ts';
import { DOCUMENTS, KB, pageOf, paragraphs } from './inputs.ts';
import type { Interface, World } from './interfaces.ts';

export interface Prepared {
  /** The part that is timed. */
  act(): Promise<unknown>;
  /** Words that must reach the model, or the feature did not work. */
  proof: string;
  /** The process that does the work, if it is not the interface's. */
  pid?: number;
  tidy?(): unknown;
}

/** Sets up an input of `times` the usual size. */
export type Trial = (times: number, via: Interface, world: World) => Promise<Prepared>;

const ASK = 'what happened to heat pump sales?';
/** Every text of `prose` says this. */
const NEEDLE = 'rose by 7%';

const ANGLES = ['figures', 'causes', 'outlook', 'prices', 'grants', 'makers', 'installers', 'rules'];

let serial = 0;

const plainTurn: Trial = async (times, via) => ({
  act: () =>
    via.ask(
      `${paragraphs(times * 300, ++serial)
        .join(' ')
        .slice(0, times * 300)}, right?`,
    ),
  proof: 'right?',
});

const longThread: Trial = async (times, via) => {
  const { say, end, pid } = via.converse();
  for (const text of paragraphs(times * 4 * KB, ++serial).slice(-times * 5)) await say(text);
  await say('That is all of it.');
  return { act: () => say('What do you make of it?'), proof: 'That is all of it.', pid, tidy: end };
};

const knowledge: Trial = async (times, via, { home }) => {
  const folder = join(home, 'knowledge');
  await mkdir(folder);
  for (let at = 1; at <= times * 20; at++) await writeFile(join(folder, `${at}.md`), prose(20 * KB, at));
  if (via.pid) await via.ask(ASK);
  return { act: () => via.ask(ASK), proof: NEEDLE, tidy: () => rm(folder, { recursive: true }) };
};

/** The facts stay, as they would in a team's home, so this comes last. */
const recall: Trial = async (times, via, { settings }) => {
  const services = await openServices(settings);
  const { home } = via;
  const audience = { kind: home.platform === 'terminal' ? 'direct' : 'public', outsiders: false } as const;
  const viewers = { allowed: [home.team], denied: [] };
  const place = { ...home, audience: home.platform === 'discord' ? { ...audience, viewers } : audience };
  const view = await viewpointOf({ author: { id: 'local', name: 'User' }, place }, services);
  for (const text of paragraphs(times * 60 * KB).slice(0, times * 100))
    await saveFact({ text: text.split('.')[0], scope: 'team' }, view);
  await services.close();
  return { act: () => via.ask(`recall: ${ASK}`), proof: NEEDLE };
};

function reading(extension: string): Trial {
  const made = new Map<number, Uint8Array>();
  return async (times, via) => {
    if (!made.has(times)) made.set(times, await DOCUMENTS[extension][1](times));
    const files = [{ name: `sales.${extension}`, bytes: made.get(times) }];
    return { act: () => via.ask(ASK, files), proof: /csv|xlsx/.test(extension) ? 'Item 1' : NEEDLE };
  };
}

const CALLS = {
  recall: (query: string) => call('recall', { query }),
  count: (to: string) => call('python_exec', { code: `print('Sum:', sum(range(${to})))` }),
  sort: (to: string) => call('run_command', { command: `echo Top: $(seq ${to} | sort -rn | head -1)` }),
  chart: (data: string) => call('make_chart', { type: 'line', title: 'Sales', data, x: 'Day', y: ['Amount'] }),
  total: (path: string) =>
    call('python_exec', {
      code: `from footnote import read_table\nprint('Total:', sum(row['Amount'] for row in read_table('${path}')))`,
    }),
};

const python: Trial = async (times, via) => ({ act: () => via.ask(`count: ${times * 100_000}`), proof: 'Sum: 4999' });
const shell: Trial = async (times, via) => ({ act: () => via.ask(`sort: ${times * 5000}`), proof: 'Top: 5000' });
const onTable =
  (verb: keyof typeof CALLS, size: number, proof: string): Trial =>
  async (times, via) => {
    const files = [{ name: 'sales.csv', bytes: ledger(times * size) }];
    return { act: () => via.ask(`${verb}: uploads/sales.csv`, files), proof };
  };

/** Every search finds pages that no earlier one has, so that no cache helps. */
function research(depth: string, format: string, pageSize: number, via: Interface, { web, search }: World): Prepared {
  const subject = `heat pump sales in region ${++serial}`;
  const hits = new Map<string, { url: string }[]>();
  for (const [at, angle] of ANGLES.slice(0, depth === 'deep' ? 8 : 3).entries()) {
    const seeds = [1, 2, 3, 4].map((rank) => serial * 100 + at * 4 + rank);
    for (const seed of seeds) web.pages[`/${seed}`] = pageOf(`${angle} for ${subject}`, pageSize, seed);
    hits.set(
      `${angle} for ${subject}`,
      seeds.map((seed) => ({ url: `${web.url}/${seed}` })),
    );
  }
  search.script = (query) => hits.get(query) ?? [];
  return { act: () => via.research(`how are ${subject}?`, { depth, format }), proof: `The causes for ${subject}` };
}

/** No model writes ten times as much in one call, so the large report is a deep one. */
const writing =
  (format: string): Trial =>
  async (times, via, world) =>
    research(times > 1 ? 'deep' : 'standard', format, 5 * KB, via, world);

export const TRIALS: Record<string, Trial> = {
  'Plain turn (300 characters)': plainTurn,
  'Turn in a thread (5 messages)': longThread,
  'Turn with knowledge (20 files of 20 kB)': knowledge,
  ...Object.fromEntries(Object.entries(DOCUMENTS).map(([kind, [size]]) => [`Read ${kind} (${size})`, reading(kind)])),
  'Shell (sort 5,000 lines)': shell,
  'Python (add 100,000 numbers)': python,
  'Python (sum a CSV of 1 MB)': onTable('total', MB, 'Total: 1'),
  'Chart (of a CSV of 100 kB)': onTable('chart', 100 * KB, 'Saved outputs/'),
  ...Object.fromEntries(FORMATS.map((format) => [`Report as ${format} (16 claims)`, writing(format)])),
  'Deep research (32 pages of 10 kB)': async (times, via, world) => research('deep', 'md', times * 10 * KB, via, world),
  'Recall (100 facts)': recall,
};

/** Answers at once. The agent does what the question's first word says, and the writer copies sentences. */
export const script: Script = analyst({
  agent({ messages }) {
    const { role, content } = messages.at(-1);
    const [, verb, object] = /(recall|count|sort|chart|total): (.+)$/.exec(content) ?? [];
    return role === 'user' && verb ? CALLS[verb](object) : 'Noted.';
  },
  plan({ prompt }) {
    const subject = questionIn(prompt).slice('how are '.length, -1);
    const parts = ANGLES.slice(0, prompt.includes('4 to 8') ? 8 : 3).map((angle) => ({
      question: `What are the ${angle} for ${subject}?`,
      query: `${angle} for ${subject}`,
      answerWords: [],
    }));
    return { json: { language: 'en', question: '', parts } };
  },
  write(request) {
    const section = /^Your section answers: (.*)$/m.exec(request.prompt)?.[1];
    if (request.prompt.includes('<findings>')) return analyst()(request);
    const claims = passagesIn(request.prompt)
      .flatMap(({ number, text }) => text.match(/\p{Lu}[^.]+(?=\.)/gu)?.map((said) => `${said} [${number}].`) ?? [])
      .slice(0, section ? 20 : 16);
    const [head, body] = [claims.slice(0, 3).join(' '), claims.slice(3).join(' ')];
    return section
      ? `## ${section}\n\n${head}\n\n${body}`
      : `# Sales\n\n## Summary\n\n${head}\n\n## Findings\n\n${body}`;
  },
});
