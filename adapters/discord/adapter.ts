import { channelLink, LimitedCollection } from 'discord.js';
import type { CommandSpec } from '../../commands/spec.ts';
import type { Adapter, Limits, Warn } from '../../src/chat/adapter.ts';
import { createApi, type DiscordSettings } from './api.ts';
import { canRead, channelOf, describePlace, describeUser } from './describe.ts';
import { createDirectory } from './directory.ts';
import type { Discord } from './discord.ts';
import { download } from './download.ts';
import { createGateway } from './gateway.ts';
import { homeCheck, servers } from './home.ts';
import { listen } from './listen.ts';
import { edit, find, post, upload } from './messages.ts';
import { openThread } from './open-thread.ts';
import { channelId } from './permissions.ts';
import { readThread } from './read-thread.ts';
import { TEXT_LENGTH } from './render.ts';
import { replyPrivately } from './replies.ts';

const limits: Limits = {
  messageLength: TEXT_LENGTH,
  // Discord does not count blocks, and no more than this fit.
  messageBlocks: TEXT_LENGTH,
  tables: false,
  // A channel takes about five edits in five seconds, and a bot 50 requests a second.
  editIntervalMs: 1200,
  editsPerMinute: 1200,
};

export async function createDiscordAdapter(
  settings: DiscordSettings,
  commands: CommandSpec[],
  warn: Warn = () => {},
): Promise<Adapter> {
  const api = createApi(settings, warn);
  const gateway = createGateway(settings, warn);
  const discord: Discord = {
    api,
    directory: createDirectory(api, gateway.connected),
    fileUrls: new LimitedCollection({ maxSize: 1000 }),
    postKeys: new LimitedCollection({ maxSize: 1000 }),
  };
  return {
    platform: 'discord',
    limits,
    listen: (receive, joined) => listen(discord, gateway, commands, receive, joined),
    connected: () => gateway.connected() && !api.isTokenRefused(),
    close: gateway.close,
    openThread: (request, title) => openThread(discord, request, title),
    post: (to, message) => post(discord, to, message),
    upload: (to, file) => upload(discord, to, file),
    find: (at, sent, since) => find(discord, at, sent, since),
    edit: (at, id, message) => edit(discord, at, id, message),
    replyPrivately: (request, message, file) => replyPrivately(discord, request, message, file),
    download: (file, signal) => download(discord, file, signal, settings.apiUrl),
    readThread: (at) => readThread(discord, at),
    describePlace: (at) => describePlace(discord, at),
    describeUser: (id, team) => describeUser(discord, id, team),
    canRead: (person, at) => canRead(discord, person, at),
    teams: () => servers(discord),
    isHome: homeCheck(discord),
    channelOf: (at) => channelOf(discord, at),
    link: (to) => channelLink(channelId(to), to.team ?? '@me'),
  };
}
