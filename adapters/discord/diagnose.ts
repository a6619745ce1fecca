import { type APIApplication, type APIGuild, Routes } from 'discord.js';
import { type Api, createApi, type DiscordSettings } from './api.ts';
import { createDirectory } from './directory.ts';
import { mayReadContent } from './gateway.ts';
import { homeCheck, servers } from './home.ts';
import { has, PERMISSIONS, permissionsOf } from './permissions.ts';

export interface Application {
  name: string;
  invitation: string;
  messageContent: boolean;
  /** Discord then sends commands to that address, and none over the socket. */
  hasEndpoint: boolean;
}

interface Membership {
  id: string;
  name: string;
  isServed: boolean;
  /** The permissions that the bot's roles lack, as Discord's settings name them. A channel may still differ. */
  lacks: string[];
}

const INVITED_WITH = Object.values(PERMISSIONS).reduce((all, bit) => all | bit);

/** What it would warn of is thrown as well. */
const apiFor = (settings: DiscordSettings): Api => createApi(settings, () => {});

export async function inspectApplication(settings: DiscordSettings): Promise<Application> {
  const application = await apiFor(settings).get<APIApplication>(Routes.currentApplication());
  const { id, name } = application;
  return {
    name,
    invitation: `https://discord.com/oauth2/authorize?client_id=${id}&scope=bot+applications.commands&permissions=${INVITED_WITH}`,
    messageContent: mayReadContent(application),
    hasEndpoint: Boolean(application.interactions_endpoint_url),
  };
}

/** Reads each server as the running bot would. `teams` are the ids to serve, in place of the home servers. */
export async function inspectServers(settings: DiscordSettings, teams?: string[]): Promise<Membership[]> {
  const api = apiFor(settings);
  const directory = createDirectory(api, () => true);
  const discord = { api, directory, fileUrls: new Map(), postKeys: new Map() };
  const isHome = homeCheck(discord);
  const [me, ids] = await Promise.all([directory.me(), servers(discord)]);

  async function inspect(id: string): Promise<Membership> {
    const [server, { roles }] = await Promise.all([directory.server(id), directory.myMembership(id)]);
    const held = permissionsOf(server, me.id, roles);
    return {
      id,
      name: (server as APIGuild).name,
      isServed: teams ? teams.includes(id) : await isHome(id),
      lacks: Object.entries(PERMISSIONS).flatMap(([name, bit]) => (has(held, bit) ? [] : name)),
    };
  }
  return Promise.all(ids.map(inspect));
}
