import { spawnSync } from 'node:child_process';
import { setTimeout } from 'node:timers/promises';
import { call } from '../test/fakes/agent.ts';
import { analyst } from '../test/fakes/analyst.ts';
import { startSlack } from '../test/fakes/slack/start.ts';
import { article, startWorld } from '../test/fakes/world.ts';
import {
  bomb,
  book,
  digits,
  ledger,
  ledgerWorkbook,
  MB,
  minutes,
  prose,
  sparseGrid,
} from '../test/runs/large-files.ts';
import { build, spread, startBotProcess, timed, until } from './soak/bot-process.ts';

const CAP_MEGABYTES = 1024;
const ASK = 'what do these say about heat pump sales?';

type Team = Awaited<ReturnType<typeof startTeam>>;
/** Prepares its input, and returns the part that is timed, which resolves to the bot's reply. */
type Trial = (team: Team) => () => Promise<string | undefined>;

const script = analyst({
  agent({ messages }) {
    const { role, content } = messages.at(-1);
    const url = /open (http\S+)/.exec(content)?.[1];
    if (role === 'tool') return /(?:The page is larger than|Saved outputs).*/.exec(content)?.[0] ?? 'Noted.';
    if (content.includes('wait for ever')) return new Promise(() => {});
    if (content.includes('count for ever')) return call('python_exec', { code: 'while True: pass' });
    const data = /chart (\S+)/.exec(content)?.[1];
    if (data) return call('make_chart', { type: 'bar', title: 'Sales', data, x: 'Day', y: ['Amount'] });
    return url ? call('web_fetch', { url }) : 'Noted.';
  },
});

async function startTeam() {
  const [world, slack] = [await startWorld({ plan: 'paid', script }), await startSlack()];
  const [ana, general] = [slack.addUser('ana'), slack.addChannel('general')];
  const bot = await startBotProcess({ ...world.env, ...slack.env }, CAP_MEGABYTES);
  const answerIn = async (thread) =>
    (await bot.whileAlive(until(() => slack.messages(thread).find(({ pinged }) => pinged.length > 0))))?.text;
  return {
    ...world,
    slack,
    bot,
    ana,
    general,
    answerIn,
    ask: async (text, files?) => answerIn((await ana.mention(general, text, files)).thread),
    close: () => bot.stop().then(() => Promise.all([slack.close(), world.close()])),
  };
}

function withFiles(name: string, make: (index: number) => Uint8Array, count = 1, words = ASK): Trial {
  return ({ ask }) => {
    const files = Array.from({ length: count }, (_, index) => ({ name: `${index + 1}-${name}`, bytes: make(index) }));
    return () => ask(words, files);
  };
}

/** The text is held and searched while the workbook is parsed. */
function besideText(name: string, make: () => Uint8Array): Trial {
  return ({ ask }) => {
    const files = [
      { name: 'notes.txt', bytes: prose(49 * MB) },
      { name, bytes: make() },
    ];
    return () => ask(ASK, files);
  };
}

function withPage(page: () => object): Trial {
  return ({ web, ask }) => {
    web.pages['/page'] = page();
    return () => ask(`open ${web.url}/page`);
  };
}

const question =
  (length: number): Trial =>
  ({ ana, general, slack }) =>
  async () => {
    const { thread } = await ana.mention(
      general,
      String(prose(length))
        .slice(0, length - 1)
        .concat('?'),
    );
    return (await until(() => slack.messages(thread).find(({ text }) => !text.startsWith('…'))))?.text;
  };

/** The file that does not fit is named in the progress message, while the others are still on their way. */
const overflow: Trial = ({ ana, general, slack }) => {
  const files = Array.from({ length: 6 }, (_, index) => ({
    name: `${index}.bin`,
    bytes: Buffer.alloc(90 * MB, index),
  }));
  return async () => {
    const { thread } = await ana.mention(general, ASK, files);
    return (await until(() => slack.messages(thread).find(({ text }) => text.includes('can hold'))))?.text;
  };
};

const longFact: Trial =
  ({ ana, general }) =>
  async () => {
    await ana.command(general, 'remember', 'x'.repeat(1001));
    return (await until(() => ana.privateReplies()[0]))?.text;
  };

/** The refusal is timed once `people` have 25 requests each in the queue. */
async function fillQueue({ slack }: Team, people: number): Promise<void> {
  for (let index = 0; index < people; index++) {
    const [person, channel] = [slack.addUser(`person${index}`), slack.addChannel(`channel${index}`)];
    for (let each = 0; each < 25; each++) await person.mention(channel, 'wait for ever').then(() => setTimeout(20));
  }
}

const page = (size: number) => () => ({ body: article('Minutes', ...String(prose(size)).split('\n\n')) });
const text = (size: number) => (index: number) => prose(size, index + 1);

const TRIALS: Record<string, Trial> = {
  'Usual: a question of 300 characters': question(300),
  'Ten times: 3,000 characters': question(3000),
  'Usual: a text of 200 kB, about 60 pages': withFiles('minutes.txt', text(0.2 * MB)),
  'Ten times: a text of 2 MB': withFiles('minutes.txt', text(2 * MB)),
  'Ten times: 10 texts of 200 kB': withFiles('minutes.txt', text(0.2 * MB), 10),
  'Usual: a CSV of 1 MB': withFiles('ledger.csv', () => ledger(MB)),
  'Ten times: a CSV of 10 MB': withFiles('ledger.csv', () => ledger(10 * MB)),
  'Ten times: an XLSX that unpacks to 40 MB': withFiles('ledger.xlsx', () => ledgerWorkbook(40 * MB)),
  'Usual: a page of 100 kB': withPage(page(0.1 * MB)),
  'Ten times: a page of 1 MB': withPage(page(MB)),
  'At the edge: a text of 49 MB': withFiles('minutes.txt', text(49 * MB)),
  'At the edge: a CSV of 49 MB': withFiles('ledger.csv', () => ledger(49 * MB)),
  'At the edge: 4 CSVs of 49 MB': withFiles('ledger.csv', (index) => ledger(49 * MB + 100 * index), 4),
  'At the edge: a CSV of 20 million cells': withFiles('digits.csv', () => digits(38 * MB, 20)),
  'At the edge: a chart of a CSV of 49 MB': withFiles('ledger.csv', () => ledger(49 * MB), 1, 'chart 1-ledger.csv'),
  'At the edge: research on a CSV of 49 MB': withFiles('ledger.csv', () => ledger(49 * MB), 1, `/research ${ASK}`),
  'At the edge: a CSV of 49 MB with a title': withFiles('ledger.csv', () => Buffer.from(`Sales\n${ledger(49 * MB)}`)),
  'At the edge: an XLSX that unpacks to 49 MB': withFiles('ledger.xlsx', () => ledgerWorkbook(49 * MB)),
  'At the edge: a DOCX that unpacks to 4.9 MB': withFiles('minutes.docx', () => minutes(4.9 * MB)),
  'At the edge: a PDF of 5,000 pages': withFiles('book.pdf', () => book(5000)),
  'At the edge: a PDF of 49 MB with pictures': withFiles('book.pdf', () => book(500, 98_000)),
  'At the edge: 4 DOCX that unpack to 4.9 MB': withFiles('minutes.docx', () => minutes(4.9 * MB), 4),
  'At the edge: research on 59 MB of text': withFiles('minutes.txt', text(29.5 * MB), 2, `/research ${ASK}`),
  'At the edge: a text of 49 MB and a full XLSX': besideText('ledger.xlsx', () => ledgerWorkbook(49 * MB)),
  'At the edge: a text of 49 MB and a full DOCX': besideText('minutes.docx', () => minutes(4.9 * MB)),
  'At the edge: a page of 7.5 MB': withPage(page(7.5 * MB)),
  'Past: a question of 6,001 characters': question(6001),
  'Past: a fact of 1,001 characters': longFact,
  'Past: 21 files': withFiles('minutes.txt', text(2000), 21),
  'Past: a text of 51 MB': withFiles('minutes.txt', text(51 * MB)),
  'Past: a file of 101 MB': withFiles('dump.txt', () => Buffer.alloc(101 * MB, 'a')),
  'Past: a workspace of 540 MB': withFiles('dump.bin', (index) => Buffer.alloc(90 * MB, index), 6),
  'Past: a workspace of 540 MB, to the refusal': overflow,
  'Past: 4 texts of 49 MB': withFiles('minutes.txt', text(49 * MB), 4),
  'Past: research on 4 texts of 49 MB': withFiles('minutes.txt', text(49 * MB), 4, `/research ${ASK}`),
  'Past: research on 10 CSVs of 49 MB': withFiles('ledger.csv', () => ledger(49 * MB), 10, `/research ${ASK}`),
  'Past: an XLSX that unpacks to 55 MB': withFiles('ledger.xlsx', () => ledgerWorkbook(55 * MB)),
  'Past: a DOCX that unpacks to 201 MB': withFiles('bomb.docx', bomb),
  'Past: a table of 25 million cells': withFiles('grid.csv', () => sparseGrid(5000)),
  'Past: a page without end': withPage(() => ({ endless: 'flood' })),
};

/** Times the trial, while someone else types a command five times a second. */
async function measure(name: string, team: Team, trial: Trial): Promise<void> {
  const { slack, bot, general } = team;
  const ben = slack.addUser('ben');
  const attempt = trial(team);
  const acks: Promise<number>[] = [];
  await bot.read();
  const typing = setInterval(() => acks.push(timed(() => ben.command(general, 'help'))), 200);
  let reply: string | undefined;
  const ms = await timed(async () => {
    reply = await attempt().finally(() => clearInterval(typing));
  });
  const { peak, longestPause } = await bot.read();
  const ack = acks.length > 0 ? `${Math.max(...(await Promise.all(acks)))} ms` : '-';
  const said = reply
    ?.replace(/^\S*@\S+\s*/, '')
    .replace(/\s+/g, ' ')
    .replace(/^(Noted\. )?> /, '')
    .slice(0, 110);
  console.log(`| ${name} | ${ms} ms | ${Math.round(peak)} MB | ${Math.round(longestPause)} ms | ${ack} | ${said} |`);
}

/** From the click to the moment when the ending is posted and what the run had going is gone. */
async function measureStop(team: Team): Promise<void> {
  const { ana, slack, web, bot, answerIn } = team;
  web.pages['/hangs'] = { hang: true };
  const hasChild = (): boolean => spawnSync('pgrep', ['-P', String(bot.pid)]).status === 0;
  const busyWith: [string, string, () => boolean][] = [
    ['the model', 'wait for ever', () => false],
    ['a page', `open ${web.url}/hangs`, () => web.requests.some(({ open }) => open)],
    ['Python', 'count for ever', hasChild],
  ];
  for (const [name, words, isBusy] of busyWith) {
    const times: number[] = [];
    for (let each = 0; each < 10; each++) {
      const { thread } = await ana.mention(slack.addChannel(`${name} ${each}`), words);
      const progress = await until(() => slack.messages(thread)[0]);
      await setTimeout(1500);
      if (name !== 'the model' && !isBusy()) throw new Error(`The run is not waiting for ${name}.`);
      const stop = () => ana.click(progress, 'Stop').then(() => answerIn(thread));
      times.push(await timed(() => stop().then(() => until(() => !isBusy()))));
    }
    console.log(`Stop while waiting for ${name}: ${spread(times)}`);
  }
}

async function withTeam(name: string, only: string, work: (team: Team) => Promise<void>): Promise<void> {
  if (!RegExp(only).test(name)) return;
  const team = await startTeam();
  try {
    await team.ask('hello');
    await work(team);
  } catch (error) {
    console.log(`| ${name} | ${error.message} |`);
    process.exitCode = 1;
  } finally {
    await team.close();
  }
}

/** Each input goes through Slack to a fresh process under a memory cap, with a model that answers at once. */
export async function run(only = ''): Promise<void> {
  build();
  console.log('| Input | To the reply | Peak memory | Longest pause | Slowest acknowledgement | Reply |');
  for (const [name, trial] of Object.entries(TRIALS)) await withTeam(name, only, (team) => measure(name, team, trial));
  await withTeam('Past: a queue of 501', only, async (team) => {
    await fillQueue(team, 20);
    await setTimeout(2000);
    await measure(
      'Past: a queue of 501',
      team,
      ({ ask }) =>
        () =>
          ask('hello'),
    );
  });
  await withTeam('Stop', only, measureStop);
}
