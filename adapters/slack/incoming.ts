import type { BlockButtonAction, MessageShortcut, SlashCommand } from '@slack/bolt';
import type { Incoming } from '../../src/chat/adapter.ts';
import { HOUR, SECOND } from '../../src/core/clock.ts';
import type { Audience } from '../../src/core/place.ts';
import type { Request } from '../../src/core/request.ts';
import { personOf, placeOf } from './describe.ts';
import { ASK_SHORTCUT } from './manifest.ts';
import { mentionsIn, plainText } from './markup.ts';
import type { MessageEvent, SlackMessage } from './payloads.ts';
import { isSpeech, saidOf } from './said.ts';
import type { Slack } from './slack.ts';

const KIND_OF_CHANNEL: Record<string, Audience['kind']> = { im: 'direct', mpim: 'private', group: 'private' };

export async function fromMessage(slack: Slack, event: MessageEvent): Promise<Incoming | undefined> {
  const { user, text = '', ts, edited } = event;
  if (!user || event.bot_id || user === 'USLACKBOT' || user === slack.me || !isSpeech(event)) return;
  // Editing a mention delivers it again. Long afterwards, nobody remembers that it was answered.
  if (edited && (Number(edited.ts) - Number(ts)) * SECOND > HOUR) return;

  const mentioned = [...text.matchAll(/<(?:@(\w+)|!(?:here|channel|everyone|subteam))/g)].map(([, id]) => id);
  const forBot = event.type === 'app_mention' || event.channel_type === 'im' || mentioned.includes(slack.me);
  const thread = event.thread_ts === ts ? undefined : event.thread_ts;
  if (!forBot && !thread) return;

  const [said, place] = await Promise.all([saidOf(slack, event.channel, event), placeOf(slack, event.channel, thread)]);
  // The event is newer than any look-up, and is there when one fails.
  const kind = KIND_OF_CHANNEL[event.channel_type ?? ''];
  if (kind) place.audience = { ...place.audience, kind };
  const to = forBot ? 'bot' : mentioned.length > 0 ? 'other' : 'anyone';
  return { kind: 'message', request: { ...said, place }, to };
}

export async function fromCommand(slack: Slack, command: SlashCommand): Promise<Incoming> {
  slack.newCommands.set(command.trigger_id, true);
  const [request, text, mentions] = await Promise.all([
    requestOf(slack, command, command.user_id, command.channel_id),
    plainText(slack, command.text),
    mentionsIn(slack, command.text),
  ]);
  // Another app may own `/research`, so a workspace can rename ours to `/fn-research`.
  if (command.command.endsWith('research')) return { kind: 'command', name: 'research', request: { ...request, text } };
  const [, name = 'help', rest = ''] = /^(\S+)\s*([\s\S]*)$/.exec(text) ?? [];
  return { kind: 'command', name, request: { ...request, text: rest, ...(mentions.length > 0 && { mentions }) } };
}

export async function fromInteraction(
  slack: Slack,
  interaction: BlockButtonAction | MessageShortcut,
): Promise<Incoming | undefined> {
  const { user, channel } = interaction;
  const message: SlackMessage | undefined = interaction.message;
  if (!channel) return;
  if (interaction.type === 'block_actions') {
    const action = interaction.actions[0]?.value;
    const thread = message?.thread_ts ?? interaction.container.thread_ts;
    if (!action) return;
    return { kind: 'click', action, request: await requestOf(slack, interaction, user.id, channel.id, thread) };
  }
  if (interaction.callback_id !== ASK_SHORTCUT || !message) return;
  const [request, about] = await Promise.all([
    requestOf(slack, interaction, user.id, channel.id, message.thread_ts),
    saidOf(slack, channel.id, message),
  ]);
  return { kind: 'message', to: 'bot', request: { ...request, about } };
}

async function requestOf(
  slack: Slack,
  { trigger_id: id, response_url: replyHandle }: { trigger_id: string; response_url: string },
  user: string,
  channel: string,
  thread?: string,
): Promise<Request> {
  const [author, place] = await Promise.all([personOf(slack, user), placeOf(slack, channel, thread)]);
  return { id, author, text: '', files: [], place, replyHandle };
}
