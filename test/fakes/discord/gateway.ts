import type { Server as HttpServer } from 'node:http';
import { type WebSocket, WebSocketServer } from 'ws';
import { channelJson, memberJson, type Server, type World } from './world.ts';

export const INTENT = { guilds: 1, guildMessages: 1 << 9, directMessages: 1 << 12, messageContent: 1 << 15 };
const OTHER_PRIVILEGED = (1 << 1) | (1 << 8);
const REPLAYABLE = 500;

interface Session {
  id: string;
  socket: WebSocket;
  intents: number;
  sequence: number;
  sent: { op: 0; t: string; s: number; d: unknown }[];
}

export function createGateway(world: World, server: HttpServer, heartbeatMs: number) {
  const sockets = new WebSocketServer({ server });
  const sessions = new Set<Session>();
  const silent = new WeakSet<WebSocket>();
  const url = world.url.replace('http', 'ws');

  function send(session: Session, t: string, d: unknown) {
    const event = { op: 0 as const, t, s: ++session.sequence, d: structuredClone(d) };
    session.sent = [...session.sent.slice(-REPLAYABLE), event];
    if (silent.has(session.socket)) return;
    if (session.socket.readyState === session.socket.OPEN) session.socket.send(JSON.stringify(event));
  }

  function serverJson({ members, ...server }: Server) {
    const all = [...world.channels.values()].filter(({ guild_id }) => guild_id === server.id);
    const listed = all.map((channel) => ({ ...channelJson(world, channel), guild_id: undefined }));
    return {
      ...server,
      unavailable: false,
      members: [memberJson(world, server.id, world.bot.id)],
      channels: listed.filter(({ parent_id }) => !parent_id),
      threads: listed.filter(({ thread_metadata, flags }) => thread_metadata?.archived === false && !flags),
    };
  }

  function identify(socket: WebSocket, { token, intents }: { token: string; intents: number }) {
    if (token !== world.token) return socket.close(4004);
    if (intents & OTHER_PRIVILEGED || (intents & INTENT.messageContent && !world.messageContent)) {
      world.violations.push('identified with an intent that is switched off');
      return socket.close(4014);
    }
    const session: Session = { id: world.newId(), socket, intents, sequence: 0, sent: [] };
    sessions.add(session);
    socket.on('close', (code) => code === 1000 && sessions.delete(session));
    send(session, 'READY', {
      v: 10,
      user: world.bot,
      guilds: [...world.servers.keys()].map((id) => ({ id, unavailable: true })),
      session_id: session.id,
      resume_gateway_url: url,
      application: { id: world.bot.id, flags: 0 },
    });
    for (const server of world.servers.values()) send(session, 'GUILD_CREATE', serverJson(server));
  }

  function resume(socket: WebSocket, { session_id, seq }: { session_id: string; seq: number }) {
    const session = [...sessions].find(({ id }) => id === session_id);
    if (!session) return socket.send(JSON.stringify({ op: 9, d: false }));
    session.socket = socket;
    for (const event of session.sent.filter(({ s }) => s > seq)) socket.send(JSON.stringify(event));
    send(session, 'RESUMED', {});
  }

  sockets.on('connection', (socket) => {
    socket.send(JSON.stringify({ op: 10, d: { heartbeat_interval: heartbeatMs } }));
    socket.on('error', () => socket.terminate());
    socket.on('message', (data) => {
      const { op, d } = JSON.parse(String(data));
      if (op === 1 && !silent.has(socket)) socket.send(JSON.stringify({ op: 11 }));
      if (op === 2) identify(socket, d);
      if (op === 6) resume(socket, d);
    });
  });

  return {
    url,
    serverJson,
    /** To each session that has the intent, with or without the content of messages. Missed events are replayed. */
    dispatch(name: string, intent: number, payload: (withContent: boolean) => unknown) {
      for (const session of sessions) {
        if ((session.intents & intent) !== intent) continue;
        send(session, name, payload((session.intents & INTENT.messageContent) !== 0));
      }
    },
    sockets: () => sockets.clients.size,
    /** The open sockets stay open, but carry no more events or heartbeats. */
    silence() {
      for (const socket of sockets.clients) silent.add(socket);
    },
    closeWith(code: number) {
      for (const socket of sockets.clients) socket.close(code);
    },
    drop() {
      for (const socket of sockets.clients) socket.terminate();
    },
  };
}
export type Gateway = ReturnType<typeof createGateway>;
