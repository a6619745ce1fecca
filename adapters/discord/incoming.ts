import {
  type APIInteraction,
  ApplicationCommandType,
  type GatewayMessageCreateDispatchData,
  InteractionType,
  MessageType,
} from 'discord.js';
import type { CommandSpec } from '../../commands/spec.ts';
import type { Incoming } from '../../src/chat/adapter.ts';
import { type Place, unknownAudience } from '../../src/core/place.ts';
import type { Request } from '../../src/core/request.ts';
import { invocation } from './commands.ts';
import { addressOf, describePlace, personOf } from './describe.ts';
import type { Discord } from './discord.ts';
import { mentionsIn, ownIds, plainText } from './markup.ts';
import { type Acknowledgement, acknowledge } from './replies.ts';
import { CONTENT_SWITCH, isBlanked, isSpeech, saidOf } from './said.ts';

export async function fromMessage(
  discord: Discord,
  message: GatewayMessageCreateDispatchData,
): Promise<Incoming | undefined> {
  if (message.author.bot || message.author.system || message.webhook_id || !isSpeech(message)) return;
  const team = message.guild_id;
  const mentioned = [...message.mentions.map(({ id }) => id), ...message.mention_roles];
  const ours = await ownIds(discord, team);
  const forBot = !team || mentioned.some((id) => ours.includes(id));
  if (!forBot && isBlanked(message)) return;
  const place = await placeOf(discord, team, message.channel_id);
  if (!forBot && !place.thread) return;

  const repliedTo = (message.type === MessageType.Reply && message.referenced_message) || undefined;
  const request: Request = { ...(await saidOf(discord, message, team)), place };
  if (repliedTo && !isBlanked(repliedTo)) request.about = await saidOf(discord, repliedTo, team);

  const forOthers =
    mentioned.length > 0 || message.mention_everyone || (repliedTo && !ours.includes(repliedTo.author.id));
  const incoming: Incoming = { kind: 'message', request, to: forBot ? 'bot' : forOthers ? 'other' : 'anyone' };
  if (isBlanked(message)) {
    incoming.withheld = `That mentioned my role, so Discord hid your words from me. Pick the Footnote marked APP instead. ${CONTENT_SWITCH}`;
  } else if (repliedTo && !request.about) {
    incoming.withheld = `Discord hides the message that you replied to. Use Apps > Ask Footnote in its menu. ${CONTENT_SWITCH}`;
  }
  return incoming;
}

async function placeOf(discord: Discord, team: string | undefined, id: string): Promise<Place> {
  const bare = { platform: 'discord' as const, channel: id };
  if (!team) return { ...bare, audience: await describePlace(discord, bare) };
  const channel = await discord.directory.channel(id).catch(() => undefined);
  if (!channel) return { ...bare, team, audience: unknownAudience };
  const address = addressOf(team, channel);
  return { ...address, audience: await describePlace(discord, address) };
}

export async function fromInteraction(
  discord: Discord,
  interaction: APIInteraction,
  commands: CommandSpec[],
): Promise<Incoming | undefined> {
  const { id, guild_id: team, channel, member } = interaction;
  const user = member?.user ?? interaction.user;
  if (!user || !channel) return;

  // Discord voids an interaction that is not acknowledged within three seconds, so that comes first.
  const accept = async (how: Acknowledgement): Promise<Request> => {
    const replyHandle = await acknowledge(discord.api, interaction, how);
    const address = addressOf(team, channel);
    const place = { ...address, audience: await describePlace(discord, address) };
    return { id, author: personOf(user, member), text: '', files: [], place, replyHandle };
  };

  if (interaction.type === InteractionType.MessageComponent) {
    return { kind: 'click', request: await accept('click'), action: interaction.data.custom_id };
  }
  if (interaction.type !== InteractionType.ApplicationCommand) return;
  const { data } = interaction;
  if (data.type === ApplicationCommandType.Message) {
    const request = await accept('private');
    const target = data.resolved.messages[data.target_id];
    return {
      kind: 'message',
      to: 'bot',
      request: { ...request, about: target && (await saidOf(discord, target, team)) },
    };
  }
  if (data.type === ApplicationCommandType.ChatInput) {
    const { name, topLevel, text, options } = invocation(data, commands);
    const request = await accept(topLevel ? 'public' : 'private');
    const [words, mentions] = await Promise.all([plainText(discord, text, team, []), mentionsIn(discord, text, team)]);
    return {
      kind: 'command',
      name,
      options,
      request: { ...request, text: words, ...(mentions.length > 0 && { mentions }) },
    };
  }
}
