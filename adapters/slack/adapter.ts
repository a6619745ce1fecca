import { type Adapter, ChatError, type Limits, type Warn } from '../../src/chat/adapter.ts';
import { type Clock, SECOND, systemClock } from '../../src/core/clock.ts';
import { createApi, type SlackSettings } from './api.ts';
import { canRead, describePlace } from './describe.ts';
import { createDirectory } from './directory.ts';
import { download } from './download.ts';
import { WRONG_BOT_TOKEN } from './failure.ts';
import { listener } from './listen.ts';
import { edit, find, post, upload } from './messages.ts';
import { openThread } from './open-thread.ts';
import { readThread } from './read-thread.ts';
import { recent } from './recent.ts';
import { replyPrivately } from './replies.ts';
import type { Slack } from './slack.ts';
import { createSocket } from './socket.ts';

const limits: Limits = {
  // Tables take 10,000 characters a message, and all blocks together about 13,000.
  messageLength: 8000,
  // Of 50, the ping, the footer and the buttons may take one each.
  messageBlocks: 47,
  tables: true,
  editIntervalMs: 3 * SECOND,
  editsPerMinute: 50,
};

export async function createSlackAdapter(
  settings: SlackSettings,
  clock: Clock = systemClock,
  warn: Warn = () => {},
): Promise<Adapter> {
  const api = createApi(settings, clock, warn);
  const { team_id: team, user_id: me, bot_id, url } = await api.retrying('auth.test', (web) => web.auth.test());
  // A person's token and the app-level one pass that test too.
  if (!team || !me || !bot_id) throw new ChatError('refused', WRONG_BOT_TOKEN);

  const socket = createSocket(settings, warn);
  const directory = createDirectory(api, team, clock, socket.connected);
  const slack: Slack = { settings, api, clock, directory, team, me, newCommands: recent(1000), fileKeys: recent(1000) };
  return {
    platform: 'slack',
    limits,
    listen: (receive, joined) => socket.connect(listener(slack, receive, joined)),
    connected: () => socket.connected() && !api.isTokenRefused(),
    close: socket.close,
    openThread: (request, title) => openThread(slack, request, title),
    post: (to, message) => post(slack, to, message),
    upload: (to, file) => upload(slack, to, file),
    find: (at, sent, since) => find(slack, at, sent, since),
    edit: (at, id, message) => edit(slack, at, id, message),
    replyPrivately: (request, message, file) => replyPrivately(slack, request, message, file),
    download: (file, signal) => download(slack, file, signal),
    readThread: (at) => readThread(slack, at),
    describePlace: (at) => describePlace(slack, at.channel),
    describeUser: directory.user,
    canRead: (person, at) => canRead(slack, person, at.channel),
    teams: async () => [team],
    isHome: async (id) => id === team,
    channelOf: async ({ channel }) => channel,
    link: ({ channel, thread }) => url && `${url}archives/${channel}${thread ? `/p${thread.replace('.', '')}` : ''}`,
  };
}
