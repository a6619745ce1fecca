import { setTimeout } from 'node:timers/promises';
import { type Exchange, serve } from './server.ts';

export interface Passing {
  /** The method and the path, such as `POST /api/chat.update`. */
  route: string;
  /** The query and the body, decoded. */
  text: string;
}

/** The service never sees a call that is to `fail` or `hang`. It acts on one whose response is `lost` or `withheld`. */
export type Fate = 'pass' | 'slow' | 'fail' | 'hang' | 'lost' | 'withheld';

export interface Network {
  fateOf(call: Passing): Fate;
  /** Hears of a call once its fate has befallen it, with the service's status if that saw it. */
  onDone?(call: Passing, fate: Fate, status?: number): void;
}

const SLOW_MS = 3000;
const OWN_HEADERS = /^(host|connection|keep-alive|content-length|transfer-encoding)$/;

/** An unreliable network in front of a fake on loopback. Resolves to the address to use in the fake's place. */
export async function startRelay(target: string, network: Network) {
  const { origin, pathname } = new URL(target);

  async function forward({ request, body }: Exchange) {
    const headers = Object.entries(request.headers).filter(([name]) => !OWN_HEADERS.test(name));
    const reply = await fetch(origin + request.url, {
      method: request.method,
      headers: headers.map(([name, value]) => [name, String(value)]),
      body: body.length > 0 ? body : undefined,
    });
    // The addresses that the service hands out, for uploads and files, lead through here too.
    const text = Buffer.from(await reply.arrayBuffer()).toString('latin1');
    return {
      status: reply.status,
      headers: Object.fromEntries([...reply.headers].filter(([name]) => !OWN_HEADERS.test(name))),
      body: Buffer.from(text.replaceAll(origin, relay.url), 'latin1'),
    };
  }

  const relay = await serve(async (exchange) => {
    const { request, response, url, body } = exchange;
    const isForm = request.headers['content-type']?.includes('urlencoded');
    const words = [...url.searchParams, ...(isForm ? new URLSearchParams(String(body)) : [[String(body)]])];
    const call = { route: `${request.method} ${url.pathname}`, text: words.flat().join(' ') };
    const fate = network.fateOf(call);
    if (fate === 'slow') await setTimeout(SLOW_MS);
    const reply = fate === 'fail' || fate === 'hang' ? undefined : await forward(exchange).catch(() => undefined);
    network.onDone?.(call, fate, reply?.status);

    if (fate === 'hang' || fate === 'withheld') return;
    if (fate === 'fail') response.writeHead(503).end('Service Unavailable');
    else if (fate === 'lost' || !reply) response.destroy();
    else response.writeHead(reply.status, reply.headers).end(reply.body);
  });
  return { url: relay.url + pathname.replace(/^\/$/, ''), close: relay.close };
}

const ADDRESSES = ['SLACK_API_URL', 'DISCORD_API_URL', 'GROQ_BASE_URL', 'SEARXNG_URL'];

/** Puts the network between Footnote and every service in `env`, and the pages that the world's search finds. */
export async function relayAll({ web, search }, env: Record<string, string>, network: Network) {
  const names = ADDRESSES.filter((name) => env[name]);
  const [site, ...relays] = await Promise.all(
    [web.url, ...names.map((name) => env[name])].map((url) => startRelay(url, network)),
  );
  // Each query finds the pages under addresses of its own, so that no cache hides them.
  search.script = (query: string) =>
    Object.keys(web.pages).map((path) => ({ url: `${site.url}${path}?${new URLSearchParams({ query })}` }));
  return {
    site: site.url,
    env: { ...env, ...Object.fromEntries(names.map((name, index) => [name, relays[index].url])) },
    close: () => Promise.all([site, ...relays].map((relay) => relay.close())),
  };
}
