import { setTimeout } from 'node:timers/promises';
import { type Exchange, serve } from '../server.ts';

export interface FakeHit {
  url: string;
  title?: string;
  excerpt?: string;
  /** `YYYY-MM-DD`. */
  published?: string;
}

export type Script = (query: string) => FakeHit[] | Promise<FakeHit[]>;

/** What a service makes of a valid request. */
interface Search {
  query: string;
  parameters: Record<string, unknown>;
}

interface Protocol<Block extends string> {
  /** Throws on a malformed request. Returns nothing when it has refused the request itself. */
  accept(exchange: Exchange): Search | undefined;
  answer(exchange: Exchange, hits: FakeHit[]): void;
  blocks: Record<Block, (exchange: Exchange) => void>;
}

const FAULTS = {
  hang: () => {},
  lose: ({ response }: Exchange) => response.destroy(),
  outage: ({ response }: Exchange) => response.writeHead(503).end('Service Unavailable'),
  garbage: ({ response }: Exchange) => response.writeHead(200).end('<html><body>Sign in to the Wi-Fi</body></html>'),
};

/** What all the fake search services share. Set `script`, `delay` and `failure` on the result at any time. */
export async function fakeService<Block extends string>(script: Script, protocol: Protocol<Block>) {
  type Failure = Block | keyof typeof FAULTS;
  const failures = { ...FAULTS, ...protocol.blocks } as Record<Failure, (exchange: Exchange) => void>;
  let running = 0;
  const state = {
    script,
    /** Milliseconds before each answer. */
    delay: 0,
    /** How every request fails from now on. */
    failure: undefined as Failure | undefined,
    /** How the next requests fail, one each. */
    failNext: [] as Failure[],
    queries: [] as string[],
    parameters: [] as Search['parameters'][],
    /** Why each malformed request was refused. */
    rejected: [] as string[],
    mostAtOnce: 0,
  };

  function accept(exchange: Exchange) {
    try {
      return protocol.accept(exchange);
    } catch (error) {
      state.rejected.push(String(error));
      exchange.json({ error: String(error) }, 400);
    }
  }

  const { url, close } = await serve(async (exchange) => {
    const search = accept(exchange);
    if (!search) return;
    state.queries.push(search.query);
    state.parameters.push(search.parameters);
    const failure = state.failNext.shift() ?? state.failure;
    state.mostAtOnce = Math.max(state.mostAtOnce, ++running);
    if (state.delay) await setTimeout(state.delay);
    if (failure) failures[failure](exchange);
    else protocol.answer(exchange, await state.script(search.query));
    running--;
  });
  return Object.assign(state, { url, close });
}

export function expectRoute({ request, url }: Exchange, route: string, headers: Record<string, RegExp> = {}) {
  if (`${request.method} ${url.pathname}` !== route) throw new Error(`Expected ${route}`);
  for (const [name, pattern] of Object.entries(headers)) {
    if (!pattern.test(String(request.headers[name] ?? ''))) throw new Error(`Bad ${name} header`);
  }
}

export function escapeHtml(text = '') {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('"', '&quot;').replaceAll("'", '&#x27;');
}
