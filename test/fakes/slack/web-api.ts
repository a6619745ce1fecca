import { MINUTE, SECOND } from '../../../src/core/clock.ts';
import type { Fault } from '../platform.ts';
import type { Exchange } from '../server.ts';
import type { Args, Method, Methods } from './methods.ts';
import { Refused, type World } from './world.ts';

type Kind = NonNullable<Method['kind']>;

/** Slack allows one post a second in a channel, with "short bursts". */
const POST_BURST = 10;
const TIMER_SLACK = 50;
const CALLS_KEPT = 1000;

/** Slack over HTTP: tokens, scopes, rate limits, planted faults, and the addresses of files and responses. */
export function createWebApi(world: World, { methods, store, respond }: Methods) {
  const faults = new Map<Kind, Fault[]>();
  const holds = new Map<Kind, Promise<void>>();
  const buckets = new Map<string, { level: number; at: number }>();
  /** When each call that was rate limited may come again. */
  const turnedAway = new Map<string, number>();
  const calls: { method: string; args: Args; status: number }[] = [];
  const downloads = { signIn: false };

  /** Seconds to wait, or 0. */
  function limit(name: string, { perMinute }: Method, args: Args) {
    const isPost = name === 'chat.postMessage';
    const [lane, size] = isPost ? [`${name} ${args.channel}`, POST_BURST] : [name, perMinute];
    const now = world.pace();
    const bucket = buckets.get(lane) ?? { level: size, at: now };
    const level = Math.min(size, bucket.level + ((now - bucket.at) * perMinute) / MINUTE);
    buckets.set(lane, { level: level >= 1 ? level - 1 : level, at: now });
    return level >= 1 ? 0 : Math.ceil(((1 - level) * 60) / perMinute);
  }

  function answer(name: string, method: Method, args: Args, token?: string) {
    const [wanted, other] =
      method.kind === 'connect' ? [world.appToken, world.botToken] : [world.botToken, world.appToken];
    if (name === 'auth.test' && token === other) return { ok: true, app_name: 'Footnote' };
    if (token !== wanted) return { ok: false, error: token === other ? 'not_allowed_token_type' : 'invalid_auth' };
    if (method.scope && !world.scopes.has(method.scope)) {
      return { ok: false, error: 'missing_scope', needed: method.scope };
    }
    try {
      return { ok: true, ...method.run(args) };
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      return { ok: false, error: error.message, ...error.fields };
    }
  }

  async function call(name: string, { body, response, json }: Exchange, token?: string) {
    const method = methods[name];
    if (!method) {
      world.violations.push(`called ${name}, which the fake does not have`);
      return json({ ok: false, error: 'unknown_method' });
    }
    const args = Object.fromEntries(new URLSearchParams(body.toString()));
    if (method.kind) await holds.get(method.kind);
    const fault = method.kind && faults.get(method.kind)?.shift();

    // Reads repeat each other by chance; a write that comes again is a retry.
    const identity = method.kind === 'post' || method.kind === 'edit' ? `${name}?${body}` : undefined;
    if (identity && (turnedAway.get(identity) ?? 0) > world.pace() + TIMER_SLACK) {
      world.violations.push(`called ${name} again before its Retry-After`);
    }
    const wait = fault === '429' ? 1 : limit(name, method, args);
    if (identity && wait) turnedAway.set(identity, world.pace() + wait * SECOND);
    else if (identity) turnedAway.delete(identity);

    const status = wait ? 429 : fault?.startsWith('5xx') ? 503 : 200;
    if (calls.push({ method: name, args, status }) > CALLS_KEPT) calls.shift();
    if (wait) return json({ ok: false, error: 'ratelimited' }, status, { 'retry-after': String(wait) });
    const result = fault === '5xx' ? undefined : answer(name, method, args, token);
    if (fault === 'lost') response.destroy();
    else if (fault) response.writeHead(status).end('Service Unavailable');
    else json(result);
  }

  function download(id: string, { response }: Exchange, token?: string) {
    const file = world.files.get(id);
    if (!file) return response.writeHead(404).end();
    const allowed = token === world.botToken && !downloads.signIn;
    response.writeHead(200, { 'content-type': allowed ? (file.contentType ?? 'text/plain') : 'text/html' });
    response.end(allowed ? file.bytes : '<!DOCTYPE html><title>Slack</title><h1>Sign in to Initech</h1>');
  }

  async function handle(exchange: Exchange) {
    const { url, request, response, body } = exchange;
    const [, area, id = ''] = url.pathname.split('/');
    const token = request.headers.authorization?.replace('Bearer ', '');
    if (area === 'api') return call(id, exchange, token);
    if (area === 'files') return download(id, exchange, token);
    try {
      if (area === 'upload') store(id, new Uint8Array(body));
      else if (area === 'respond') respond(id, JSON.parse(body.toString()));
      else throw new Refused('not_found');
      response.end('ok');
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      response.writeHead(404).end(error.message);
    }
  }

  return {
    handle,
    calls,
    downloads,
    fail(kind: Kind, how: Fault, times = 1) {
      faults.set(kind, [...(faults.get(kind) ?? []), ...Array<Fault>(times).fill(how)]);
    },
    hold(kind: Kind) {
      let release = () => {};
      holds.set(
        kind,
        new Promise((resolve) => {
          release = resolve;
        }),
      );
      return release;
    },
  };
}
