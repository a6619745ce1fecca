import type { Incoming, LookUp } from '../chat/adapter.ts';
import { refuse } from '../chat/announce.ts';
import { isForUs } from '../chat/follow-ups.ts';
import { admit, admitAnywhere, Refused } from '../chat/gate.ts';
import { FootnoteError } from '../core/errors.ts';
import { faultOf, type Log } from '../core/log.ts';
import { withLease } from '../store/leases.ts';
import { act, type Desk } from './act.ts';
import { dropFromInbox, keepInInbox } from './inbox.ts';
import type { Outcome } from './outcome.ts';
import { RUN_LIFETIME, runIdOf } from './run.ts';
import { failureText } from './run-in-chat.ts';
import type { Services } from './services.ts';

export type Route = (incoming: Incoming, services: Services, lookUp: LookUp) => Promise<Outcome>;

/** Answers one delivery, unless an earlier one was answered. It never rejects. */
export async function receive(incoming: Incoming, route: Route, desk: Desk, log: Log): Promise<void> {
  const { chat, services } = desk;
  const { store } = services;
  const { request } = incoming;
  const id = runIdOf(request);
  const handled = store.table<true>('handled');
  let isOwed = incoming.kind !== 'message' || incoming.to === 'bot';

  async function answer(): Promise<void> {
    const isAboutAccess = incoming.kind === 'command' && incoming.name.toLowerCase() === 'access';
    const place = await (isAboutAccess ? admitAnywhere : admit)(chat, request.author.id, request.place);
    const admitted = { ...incoming, request: { ...request, place } };
    const outcome = await route(admitted, services, chat.adapter);
    if (outcome.kind === 'run') await keepInInbox(store, incoming);
    await act(admitted, outcome, desk);
  }

  function explain(error: unknown): Promise<void> {
    if (error instanceof Refused) {
      log.info({ run: id, team: request.place.team }, 'request refused');
      return refuse(chat, incoming, error);
    }
    if (!(error instanceof FootnoteError)) log.error({ run: id, ...faultOf(error) }, 'request failed');
    return act(incoming, { kind: 'reply', message: { text: failureText(error, id) } }, desk);
  }

  try {
    if (incoming.kind === 'message' && !(await isForUs(store, incoming))) return;
    isOwed = true;
    // The mark is set last, so that a delivery which a crash cut short is handled when it comes again.
    await withLease(store.leases, `request:${id}`, async () => {
      if (await handled.get(id)) return;
      await answer().catch(explain);
      isOwed = false;
      await handled.set(id, true, RUN_LIFETIME);
    });
    isOwed = false;
    await dropFromInbox(store, incoming);
  } catch (error) {
    log.error({ run: id, ...faultOf(error) }, 'request failed');
    if (!isOwed) return;
    // This is the one way to answer that needs no store.
    await chat.adapter
      .replyPrivately(request, { text: failureText(error, id) })
      .catch((fault: unknown) => log.error({ run: id, ...faultOf(fault) }, 'could not reply'));
  }
}
