import type { Server } from 'node:http';
import { type WebSocket, WebSocketServer } from 'ws';
import { messageJson } from './wire.ts';
import { kindOf, type Stored, TEAM, type World } from './world.ts';

interface Pending {
  envelope: { envelope_id: string; type: string; payload: object; retry_attempt: number };
  sentTo?: WebSocket;
  deadline?: NodeJS.Timeout;
  done(): void;
}

const ACK_DEADLINE = 3000;

export type Sockets = ReturnType<typeof createSockets>;

/** Socket Mode. An envelope goes to one connection; one that nobody acknowledged goes again to the next. */
export function createSockets(world: World, server: Server) {
  const wss = new WebSocketServer({ server, autoPong: false });
  const tickets = new Set<string>();
  const listening = new Set<WebSocket>();
  const pending = new Map<string, Pending>();
  let turn = 0;
  let everConnected = false;

  wss.on('connection', (socket, request) => {
    socket.on('error', () => {});
    if (!tickets.delete(request.url ?? '') || listening.size >= 10) {
      world.violations.push('reused a socket address, or opened an eleventh socket');
      return socket.terminate();
    }
    everConnected = true;
    listening.add(socket);
    socket.on('ping', (data) => listening.has(socket) && socket.pong(data));
    socket.on('message', (data) => settle(JSON.parse(String(data)).envelope_id));
    socket.on('close', () => retire(socket));
    socket.send(JSON.stringify({ type: 'hello' }));
    for (const entry of pending.values()) if (!entry.sentTo) dispatch(entry);
  });

  function dispatch(entry: Pending) {
    entry.sentTo = [...listening][turn++ % listening.size];
    if (!entry.sentTo) return;
    entry.sentTo.send(JSON.stringify(entry.envelope));
    entry.envelope.retry_attempt++;
    entry.deadline = setTimeout(() => {
      world.violations.push(`did not acknowledge ${entry.envelope.type} within three seconds`);
      settle(entry.envelope.envelope_id);
    }, ACK_DEADLINE).unref();
  }

  function settle(id: string) {
    const entry = pending.get(id);
    pending.delete(id);
    clearTimeout(entry?.deadline);
    entry?.done();
  }

  function retire(socket: WebSocket) {
    listening.delete(socket);
    for (const entry of pending.values()) {
      if (entry.sentTo !== socket) continue;
      clearTimeout(entry.deadline);
      dispatch(entry);
    }
  }

  function retireAll(how: (socket: WebSocket) => void) {
    const all = [...listening];
    listening.clear();
    for (const socket of all) {
      retire(socket);
      how(socket);
    }
  }

  /** Resolves on the acknowledgement. What happens before the bot first connects never reaches it. */
  function send(type: string, payload: object) {
    return new Promise<void>((done) => {
      if (!everConnected) return done();
      const entry = { envelope: { envelope_id: world.newId('E'), type, payload, retry_attempt: 0 }, done };
      pending.set(entry.envelope.envelope_id, entry);
      dispatch(entry);
    });
  }

  async function emit(subscription: string, event: object) {
    if (!world.events.has(subscription)) return;
    await send('events_api', { type: 'event_callback', team_id: TEAM, event_id: world.newId('Ev'), event });
  }

  /** Tells the bot of a message, or with `fields` of something that happened to one. */
  async function announce(message: Stored, fields: object = {}) {
    const { channel } = message;
    if (channel.withoutBot) return;
    const kind = kindOf(channel);
    const event = { ...messageJson(world, message), channel: channel.id };
    const isEdit = 'edited' in fields;
    const change = isEdit && { type: 'message', subtype: 'message_changed', ts: world.newTs(), channel: channel.id };
    await Promise.all([
      kind !== 'im' &&
        message.text.includes(`<@${world.bot.id}>`) &&
        message.author !== world.bot &&
        emit('app_mention', { ...event, type: 'app_mention', subtype: undefined, ...fields }),
      emit(`message.${kind}`, {
        ...(change ? { ...change, message: { ...event, ...fields } } : { ...event, ...fields }),
        channel_type: kind.replace(/s$/, ''),
      }),
    ]);
  }

  return {
    send,
    emit,
    announce,
    count: () => listening.size,
    newAddress() {
      const ticket = `/link?ticket=${world.newId('K')}`;
      tickets.add(ticket);
      return world.url.replace('http', 'ws') + ticket;
    },
    drop: () => retireAll((socket) => socket.terminate()),
    /** The connections stay open, and nothing comes through them any more. */
    silence: () => retireAll(() => {}),
    refresh: () =>
      retireAll((socket) => socket.send(JSON.stringify({ type: 'disconnect', reason: 'refresh_requested' }))),
    close() {
      for (const id of pending.keys()) settle(id);
      for (const socket of wss.clients) socket.terminate();
      wss.close();
    },
  };
}
