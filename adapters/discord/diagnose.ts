import {
  type APIApplication,
  ApplicationFlags,
  PermissionsBitField,
  type RESTGetAPICurrentUserGuildsResult,
  Routes,
} from 'discord.js';
import { type Api, createApi, type DiscordSettings } from './api.ts';
import { has } from './permissions.ts';

export interface Application {
  name: string;
  invitation: string;
  messageContent: boolean;
  /** Discord then sends commands to that address, and none over the socket. */
  hasEndpoint: boolean;
}

const INVITED_WITH = new PermissionsBitField([
  'ViewChannel',
  'SendMessages',
  'AttachFiles',
  'ReadMessageHistory',
  'CreatePublicThreads',
  'SendMessagesInThreads',
]);

/** What it would warn of is thrown as well. */
const apiFor = (settings: DiscordSettings): Api => createApi(settings, () => {});

export async function inspectApplication(settings: DiscordSettings): Promise<Application> {
  const application = await apiFor(settings).get<APIApplication>(Routes.currentApplication());
  const { id, name, flags = 0 } = application;
  return {
    name,
    invitation: `https://discord.com/oauth2/authorize?client_id=${id}&scope=bot+applications.commands&permissions=${INVITED_WITH.bitfield}`,
    messageContent: has(flags, ApplicationFlags.GatewayMessageContent | ApplicationFlags.GatewayMessageContentLimited),
    hasEndpoint: Boolean(application.interactions_endpoint_url),
  };
}

/** The bot's first 200 servers, each with the permissions that its roles lack there. A channel may still differ. */
export async function inspectServers(settings: DiscordSettings): Promise<{ name: string; lacks: string[] }[]> {
  const servers = await apiFor(settings).get<RESTGetAPICurrentUserGuildsResult>(Routes.userGuilds());
  return servers.map(({ name, permissions }) => ({
    name,
    lacks: new PermissionsBitField(BigInt(permissions))
      .missing(INVITED_WITH)
      .map((permission) => permission.replace(/\B[A-Z]/g, ' $&').replace(' In ', ' in ')),
  }));
}
