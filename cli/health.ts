import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import { setTimeout } from 'node:timers/promises';
import { SECOND } from '../src/core/clock.ts';
import { UsageError } from './usage.ts';

/** Each says whether one part works now. */
export type Checks = Record<string, () => boolean | Promise<boolean>>;

const TIME_TO_ANSWER = 2 * SECOND;

/** Answers any GET with the state of each part: 200 when all are up, and otherwise 503. */
export async function serveHealth({ host, port }: { host: string; port: number }, checks: Checks): Promise<Server> {
  const server = createServer(async (_, response) => {
    const parts = await Promise.all(Object.entries(checks).map(async ([name, check]) => [name, await stateOf(check)]));
    const ok = parts.every(([, state]) => state === 'up');
    response.writeHead(ok ? 200 : 503, { 'content-type': 'application/json', connection: 'close' });
    response.end(JSON.stringify({ ok, ...Object.fromEntries(parts) }));
  });
  await once(server.listen(port, host), 'listening').catch(({ code }: NodeJS.ErrnoException) => {
    throw new UsageError(`I can't listen on ${host}:${port} (${code}). Choose another FOOTNOTE_HEALTH.`);
  });
  return server;
}

async function stateOf(check: Checks[string]): Promise<'up' | 'down'> {
  const answer = Promise.race([Promise.resolve().then(check), setTimeout(TIME_TO_ANSWER, false, { ref: false })]);
  return (await answer.catch(() => false)) ? 'up' : 'down';
}
