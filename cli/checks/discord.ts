import type { Application } from '../../adapters/discord/diagnose.ts';
import { count } from '../../src/core/words.ts';
import type { Settings } from '../settings.ts';
import { type Finding, fault, gravest, listOf, note, off, ok } from './check.ts';

const load = (): Promise<typeof import('../../adapters/discord/diagnose.ts')> =>
  import('../../adapters/discord/diagnose.ts');

export async function checkDiscord({ discord, teams }: Settings): Promise<Finding> {
  if (!discord) return off('Not set up.');
  const { inspectApplication, inspectServers } = await load();
  const application = await inspectApplication(discord);
  const servers = await inspectServers(discord, teams);
  const servesAny = servers.some(({ isServed }) => isServed);
  const findings = servers.map(({ id, name, isServed, lacks }) => {
    if (!isServed) {
      return (servesAny ? note : fault)(
        `The bot does not serve ${name}. To change that, list ${id} in FOOTNOTE_TEAMS, with every other team to serve.`,
      );
    }
    if (lacks.length === 0) return ok(`It has its permissions in ${count(servers.length, 'server')}.`);
    const permissions = listOf(lacks.map((permission) => `"${permission}"`));
    return fault(`In ${name}, give the bot's role ${permissions} under Server Settings > Roles.`);
  });
  if (servers.length === 0) findings.push(fault(`The bot is in no server. Invite it: ${application.invitation}`));
  return gravest([judge(application), ...findings]);
}

/** For a bot that has yet to be invited, so its servers are left out and its invitation is given. */
export async function checkDiscordToken(discord: Settings['discord']): Promise<Finding> {
  if (!discord) return off('Not set up.');
  const application = await (await load()).inspectApplication(discord);
  const { state, text } = judge(application);
  return { state, text: `${text} Invite it to your server: ${application.invitation}` };
}

function judge({ name, messageContent, hasEndpoint }: Application): Finding {
  if (hasEndpoint) {
    return fault("Commands can't reach the bot. Empty General Information > Interactions Endpoint URL in the portal.");
  }
  if (messageContent) return ok(`The token of ${name} works, and Message Content is on.`);
  return note(
    `The token of ${name} works, but it hears only mentions, commands and DMs. To let it follow threads, switch on Bot > Message Content Intent in the portal.`,
  );
}
