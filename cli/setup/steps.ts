import { slackManifest } from '../../adapters/slack/manifest.ts';
import { registry } from '../../commands/registry.ts';
import { type Finding, note } from '../checks/check.ts';
import { checkDiscordToken } from '../checks/discord.ts';
import { checkModel } from '../checks/model.ts';
import { ACCOUNTS, checkSearch } from '../checks/search.ts';
import { checkAppToken, checkBotToken } from '../checks/slack.ts';
import type { Settings } from '../settings.ts';
import { SECRETS, type Secret } from './pasted.ts';

export interface Step {
  title: string;
  /** The secrets that it takes, any one of which will do. */
  names: Secret[];
  /** Where to get it. */
  guide: string[];
  check(settings: Settings, signal: AbortSignal, name: Secret): Promise<Finding>;
}

const manifest = encodeURIComponent(JSON.stringify(slackManifest(registry)));

export const STEPS: Step[] = [
  {
    title: SECRETS.GROQ_API_KEY.label,
    names: ['GROQ_API_KEY'],
    guide: ['Make a free key at https://console.groq.com/keys. Without one, answers are quotes only.'],
    check: ({ model }, signal) => checkModel(model, signal),
  },
  {
    title: 'Search key',
    names: ACCOUNTS.map(({ variable }) => variable),
    guide: [
      'Optional: search works without one, within lower limits. Tavily has a free key at https://app.tavily.com.',
      'A Brave or Exa key works too, and so does the address of your own SearXNG.',
    ],
    async check({ web }, signal, name) {
      const backends = ACCOUNTS.filter(({ variable }) => variable === name).map(({ backend }) => backend);
      const isUsed = !web?.backends?.length || backends.some((backend) => web.backends?.includes(backend));
      if (isUsed) return checkSearch({ ...web, backends }, signal);
      return note(`FOOTNOTE_SEARCH leaves out ${backends}, so this is neither tried nor used. Add ${backends} to it.`);
    },
  },
  {
    title: SECRETS.SLACK_APP_TOKEN.label,
    names: ['SLACK_APP_TOKEN'],
    guide: [
      'For Slack, open this link, which fills in the whole app. Pick your workspace, and press Create.',
      `\nhttps://api.slack.com/apps?new_app=1&manifest_json=${manifest}\n`,
      'Under Basic Information > App-Level Tokens, make a token with the scope connections:write.',
    ],
    check: ({ slack }) => checkAppToken(slack),
  },
  {
    title: SECRETS.SLACK_BOT_TOKEN.label,
    names: ['SLACK_BOT_TOKEN'],
    guide: ['Under Install App, install it to your workspace, and copy the Bot User OAuth Token.'],
    check: ({ slack }) => checkBotToken(slack),
  },
  {
    title: SECRETS.DISCORD_TOKEN.label,
    names: ['DISCORD_TOKEN'],
    guide: [
      'For Discord, press New Application at https://discord.com/developers/applications.',
      'Under Bot, switch on Message Content Intent and save. Then press Reset Token, and copy the token.',
    ],
    check: ({ discord }) => checkDiscordToken(discord),
  },
];
