import type { NamedFile } from '../../../src/core/request.ts';
import type { FakePlatform, Fault } from '../platform.ts';
import type { Exchange } from '../server.ts';
import { Rejection, type World } from './world.ts';

interface Call {
  body: ReturnType<typeof JSON.parse>;
  files: NamedFile[];
  query: URLSearchParams;
}
/** By method and path, where `:` stands for a parameter. */
export type Routes = Record<string, (call: Call, ...parameters: string[]) => unknown>;
type Kind = Parameters<FakePlatform['fail']>[0];

const BUCKET = { calls: 5, ms: 5000 };

async function parse({ request, body, url }: Exchange): Promise<Call> {
  const type = request.headers['content-type'] ?? '';
  const query = url.searchParams;
  if (!type.startsWith('multipart/')) return { body: JSON.parse(String(body) || '{}'), files: [], query };
  const form = await new Response(body, { headers: { 'content-type': type } }).formData();
  const files: NamedFile[] = [];
  for (const file of form.values()) {
    if (typeof file === 'string') continue;
    files.push({ name: file.name, bytes: new Uint8Array(await file.arrayBuffer()), contentType: file.type });
  }
  return { body: JSON.parse(String(form.get('payload_json') ?? '{}')), files, query };
}

function kindOf(route: string, { files }: Call): Kind | undefined {
  if (route === 'POST /channels/:/messages') return files.length > 0 ? 'upload' : 'post';
  if (route === 'PATCH /channels/:/messages/:') return 'edit';
  if (route.startsWith('GET /channels/:/messages')) return 'read';
  if (/^GET \/(channels|guilds)/.test(route)) return 'describe';
}

/** What every route shares: the token, rate limits, and the faults that a test asks for. Waits shrink by `speed`. */
export function createRest(world: World, routes: Routes, speed: number) {
  const patterns = Object.keys(routes).map((route) => ({
    route,
    pattern: RegExp(`^${route.replaceAll(':', '([^/]+)')}$`),
  }));
  const faults = new Map<Kind | undefined, Fault[]>();
  const holds = new Map<Kind | undefined, Promise<void>>();
  const buckets = new Map<string, { used: number; resetsAt: number }>();
  const calls: { route: string; body: Call['body'] }[] = [];

  function meter(route: string, channel: string) {
    const key = `${route} ${channel}`;
    let bucket = buckets.get(key);
    if (!bucket || bucket.resetsAt <= Date.now()) bucket = { used: 0, resetsAt: Date.now() + BUCKET.ms / speed };
    buckets.set(key, bucket);
    // The first refusal may surprise a client that shares the bucket; a second one was foretold.
    if (++bucket.used > BUCKET.calls + 1) world.violations.push(`${route}: ignored a rate limit`);
    const wait = String((bucket.resetsAt - Date.now()) / 1000);
    const headers = {
      'x-ratelimit-bucket': route.split(' ')[0],
      'x-ratelimit-limit': String(BUCKET.calls),
      'x-ratelimit-remaining': String(Math.max(0, BUCKET.calls - bucket.used)),
      'x-ratelimit-reset-after': wait,
    };
    return { headers, retryAfter: bucket.used > BUCKET.calls ? wait : undefined };
  }

  async function handle(exchange: Exchange) {
    const { request, response, url, json } = exchange;
    const line = `${request.method} ${decodeURIComponent(url.pathname).replace('/api/v10', '')}`;
    const { route, pattern } = patterns.find(({ pattern }) => pattern.test(line)) ?? {};
    if (!route || !pattern) {
      world.violations.push(`${line}: no such route`);
      return json({ code: 0, message: '404: Not Found' }, 404);
    }
    if (!/ \/(webhooks|interactions)/.test(route) && request.headers.authorization !== `Bot ${world.token}`) {
      return json({ code: 0, message: '401: Unauthorized' }, 401);
    }
    const parameters = pattern.exec(line)?.slice(1) ?? [];
    const call = await parse(exchange);
    calls.push({ route, body: call.body });
    if (calls.length > 1000) calls.shift();

    const kind = kindOf(route, call);
    await holds.get(kind);
    const fault = faults.get(kind)?.shift();
    const limit = /^(POST|PATCH) \/channels\/:\/messages/.test(route) ? meter(route, parameters[0]) : undefined;
    const retryAfter = limit?.retryAfter ?? (fault === '429' ? '0.05' : undefined);
    if (retryAfter)
      return json({ retry_after: Number(retryAfter) }, 429, { ...limit?.headers, 'retry-after': retryAfter });
    if (fault === '5xx') return json({}, 503, limit?.headers);

    try {
      const answer = routes[route](call, ...parameters);
      if (fault === 'lost') response.destroy();
      else if (fault === '5xx-after') json({}, 502, limit?.headers);
      else if (answer === undefined) response.writeHead(204).end();
      else json(answer, 200, limit?.headers);
    } catch (error) {
      if (!(error instanceof Rejection)) throw error;
      if (error.violation) world.violations.push(`${route}: ${error.message}`);
      json({ code: error.code, message: error.message }, error.status, limit?.headers);
    }
  }

  return {
    handle,
    calls,
    fail(kind: Kind, how: Fault, times = 1) {
      faults.set(kind, Array(times).fill(how));
    },
    hold(kind: Kind) {
      let release = () => {};
      holds.set(kind, new Promise((resolve) => (release = resolve)));
      return release;
    },
  };
}
