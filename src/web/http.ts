import type { LookupFunction } from 'node:net';
import { setImmediate } from 'node:timers/promises';
import type { Agent, RequestInit, Response } from 'undici';
import { SECOND } from '../core/clock.ts';
import { version } from '../core/package.ts';

/** The name that robots.txt can address us by. */
export const ROBOT_NAME = 'Footnote';

// Wikipedia asks for this form, and allows 20 times fewer requests without it.
const USER_AGENT = `${ROBOT_NAME}/${version} (https://www.npmjs.com/package/footnote-bot)`;

const UNREACHABLE = new Set([
  'ENOTFOUND',
  'EAI_AGAIN',
  'ECONNREFUSED',
  'ENETUNREACH',
  'ENETDOWN',
  'EHOSTUNREACH',
  'ETIMEDOUT',
  'UND_ERR_CONNECT_TIMEOUT',
]);

export type HttpRequest = Pick<RequestInit, 'method' | 'body' | 'signal'> & { headers?: Record<string, string> };

/** A pool of warm connections. It follows no redirect: each hop needs a check, and a key must not travel on. */
export interface Http {
  send(url: URL, request: HttpRequest): Promise<Response>;
  close(): Promise<void>;
}

export function createHttp(connect: { timeout: number; lookup?: LookupFunction }): Http {
  let dispatcher: Agent | undefined;
  let closed = false;
  return {
    async send(url, request) {
      const { Agent, fetch } = await import('./undici.ts');
      // A connection that has just finished counts as busy until the next turn of the event loop.
      await setImmediate();
      if (closed) throw new Error('The connections are closed.');
      dispatcher ??= new Agent({
        connect,
        keepAliveTimeout: 30 * SECOND,
        maxHeaderSize: 64 * 1024,
        // Node gives each address of a host 250 ms, which is less than a round trip to another continent can take.
        autoSelectFamily: true,
        autoSelectFamilyAttemptTimeout: 600,
      });
      const headers = { 'user-agent': USER_AGENT, ...request.headers };
      return fetch(url, { ...request, headers, dispatcher, redirect: 'manual' });
    },
    async close() {
      closed = true;
      await dispatcher?.destroy();
    },
  };
}

/** Reads until the body ends or passes `limit`. Bytes count after decompression, so a bomb gets no further. */
export async function readBody(response: Response, limit: number): Promise<{ bytes: Buffer; complete: boolean }> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of response.body ?? []) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > limit) break;
  }
  return { bytes: Buffer.concat(chunks, Math.min(size, limit)), complete: size <= limit };
}

/** Why a request got no whole response. */
export function networkFault(error: unknown): 'unreachable' | 'untrusted' | 'broken' {
  const code = String((error as { cause?: { code?: string } }).cause?.code);
  if (UNREACHABLE.has(code)) return 'unreachable';
  return /CERT|SIGNATURE|TLS|SSL/.test(code) ? 'untrusted' : 'broken';
}
