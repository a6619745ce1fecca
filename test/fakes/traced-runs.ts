import { runLocally } from '../../src/runs/run-locally.ts';
import { openServices } from '../../src/runs/services.ts';
import { agentTask, researchTask } from '../../src/runs/tasks.ts';
import { tracePage } from '../../src/runs/trace/trace-page.ts';
import { call, moves } from './agent.ts';
import { analyst, markOf } from './analyst.ts';
import { QUESTION, startWorld } from './world.ts';

export const FALL = 'Heat pump sales in Europe fell 22% in 2024';
export const INVENTED = 'Heat pump sales in Europe reached 71 million units in 2024';

/** One claim that a page bears out, and one that none does. */
const halfRight = ({ prompt }) => `${FALL} ${markOf(prompt, FALL)}. ${INVENTED} ${markOf(prompt, FALL)}.`;

function longTurn() {
  const steps = ['Find the sales figures', 'Take notes', 'Answer'];
  const notes = Array.from({ length: 21 }, (_, at) =>
    call('file_write', { path: `workspace/${at}.txt`, content: 'x' }),
  );
  const opening = [
    call('plan', { steps }),
    call('web_search', { queries: ['heat pump sales Europe', 'heat pump sales Germany'] }),
    call('file_read', { path: 'uploads/missing.txt' }),
  ];
  return moves(...opening, ...notes, `${FALL} [2].`);
}

export const RUNS = {
  short: () => ({ task: researchTask(QUESTION, { depth: 'quick' }, 0), script: analyst({ write: halfRight }) }),
  deep: () => ({ task: researchTask(QUESTION, { depth: 'deep' }, 0), script: analyst() }),
  agent: () => ({ task: agentTask(QUESTION), script: analyst({ agent: longTurn() }) }),
};

/** Makes a real run in the fake world, and returns its trace page. */
export async function traceOfRun({ task, script }, { pages = {}, ...groq } = {}) {
  const world = await startWorld({ script, plan: 'paid', ...groq });
  Object.assign(world.web.pages, pages);
  const services = await openServices(world.settings);
  try {
    const { run, report, reports, outputs } = await runLocally(task, {}, services);
    const ended = { ...run, ending: { kind: 'answered', report, reports, outputs } } as const;
    return Buffer.from((await tracePage(services.store, ended, 'asker')).bytes).toString();
  } finally {
    await services.close();
    await world.close();
  }
}

/** A page's text, with a space for each tag. */
export function wordsOf(page: string) {
  const text = page.slice(page.indexOf('<main>')).replace(/<[^>]*>/g, ' ');
  return text.replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code)).replace(/\s+/g, ' ');
}
