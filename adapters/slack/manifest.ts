import { type CommandSpec, usageHint } from '../../commands/spec.ts';

export const ASK_SHORTCUT = 'ask_footnote';

const KINDS_OF_PLACE = ['channels', 'groups', 'im', 'mpim'];

export const SCOPES = [
  'app_mentions:read',
  'chat:write',
  'commands',
  'files:read',
  'files:write',
  'im:write',
  'users:read',
  ...KINDS_OF_PLACE.flatMap((kind) => [`${kind}:history`, `${kind}:read`]),
].sort();

const EVENTS = [
  'app_mention',
  ...KINDS_OF_PLACE.map((kind) => `message.${kind}`),
  // These change who can read a channel.
  'channel_shared',
  'member_joined_channel',
  'member_left_channel',
  'user_change',
];

/** The app's definition, for "Create an app > From a manifest". */
export function slackManifest(commands: CommandSpec[]): object {
  const own = commands
    .filter(({ topLevel }) => topLevel)
    .map((spec) => slashCommand(spec.name, spec.description, usageHint(spec)));
  const rest = commands.filter(({ topLevel }) => !topLevel).map(({ name }) => name);
  return {
    display_information: { name: 'Footnote', description: 'Researches questions, with footnotes you can check' },
    features: {
      app_home: { messages_tab_enabled: true, messages_tab_read_only_enabled: false },
      bot_user: { display_name: 'footnote', always_online: true },
      shortcuts: [
        { name: 'Ask Footnote', type: 'message', callback_id: ASK_SHORTCUT, description: 'Look into this message' },
      ],
      slash_commands: [...own, slashCommand('footnote', "Footnote's other commands", rest.join(' | '))],
    },
    oauth_config: { scopes: { bot: SCOPES } },
    settings: {
      event_subscriptions: { bot_events: EVENTS },
      interactivity: { is_enabled: true },
      socket_mode_enabled: true,
      token_rotation_enabled: false,
    },
  };
}

function slashCommand(name: string, description: string, hint: string): object {
  return { command: `/${name}`, description, usage_hint: hint || undefined, should_escape: true };
}
