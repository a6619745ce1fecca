import { randomUUID } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import {
  type APIChannel,
  type APIInteraction,
  type APIMessage,
  RESTJSONErrorCodes as Code,
  InteractionResponseType,
  MessageFlags,
  Routes,
} from 'discord.js';
import type { Message } from '../../src/chat/adapter.ts';
import type { NamedFile, Request } from '../../src/core/request.ts';
import { type Api, tolerate } from './api.ts';
import type { Discord } from './discord.ts';
import { post } from './messages.ts';
import { has } from './permissions.ts';
import { rawFile, render } from './render.ts';

/** All but a click leave a "thinking…" reply that has to be filled or removed. Only a `public` one shows to others. */
export type Acknowledgement = 'public' | 'private' | 'click';

/** An interaction's reply. Its methods resolve to `undefined` once the reply is deleted or its 15 minutes are over. */
export interface Reply {
  acknowledged: Acknowledgement;
  isThinking(): Promise<boolean | undefined>;
  show(message: Message, file?: NamedFile): Promise<APIMessage | undefined>;
  whisper(message: Message, file?: NamedFile): Promise<APIMessage | undefined>;
  remove(): Promise<unknown>;
}

/** A call that hangs or is lost would use up the three seconds, and Discord takes only the first that arrives. */
const REPEAT_AT_MS = [400, 800, 1600];

/** Resolves to the request's `replyHandle`. */
export async function acknowledge(api: Api, interaction: APIInteraction, how: Acknowledgement): Promise<string> {
  const { DeferredChannelMessageWithSource, DeferredMessageUpdate } = InteractionResponseType;
  const body = {
    type: how === 'click' ? DeferredMessageUpdate : DeferredChannelMessageWithSource,
    data: how === 'private' ? { flags: MessageFlags.Ephemeral } : undefined,
  };
  const send = (): Promise<unknown> =>
    api
      .post(Routes.interactionCallback(interaction.id, interaction.token), { body, auth: false })
      .catch(tolerate(Code.InteractionHasAlreadyBeenAcknowledged));
  const taken = new AbortController();
  const repeats = REPEAT_AT_MS.map((ms) => setTimeout(ms, undefined, { signal: taken.signal }).then(send));
  await Promise.any([send(), ...repeats]).finally(() => taken.abort());
  return [how, interaction.application_id, interaction.token].join(' ');
}

export function replyTo(api: Api, { replyHandle }: Pick<Request, 'replyHandle'>): Reply | undefined {
  const [acknowledged, application, token] = replyHandle?.split(' ') ?? [];
  if (!application || !token) return;
  const original = Routes.webhookMessage(application, token);
  const gone = tolerate(Code.UnknownMessage, Code.UnknownWebhook, Code.InvalidWebhookToken);
  return {
    acknowledged: acknowledged as Acknowledgement,
    isThinking: () =>
      api.get<APIMessage>(original, { auth: false }).then(({ flags = 0 }) => has(flags, MessageFlags.Loading), gone),
    show: (message, file) =>
      api
        .patch<APIMessage>(original, { auth: false, body: render(message), files: file && [rawFile(file)] })
        .catch(gone),
    whisper(message, file) {
      const body = { ...render(message), flags: MessageFlags.SuppressEmbeds | MessageFlags.Ephemeral };
      return api
        .post<APIMessage>(Routes.webhook(application, token), { auth: false, body, files: file && [rawFile(file)] })
        .catch(gone);
    },
    remove: () => api.delete(original, { auth: false }).catch(gone),
  };
}

export async function replyPrivately(
  discord: Discord,
  request: Pick<Request, 'author' | 'replyHandle'>,
  message: Message,
  file?: NamedFile,
): Promise<void> {
  const reply = replyTo(discord.api, request);
  if (reply && (await answerEphemerally(reply, message, file))) return;
  const dm = await discord.api.post<APIChannel>(Routes.userChannels(), { body: { recipient_id: request.author.id } });
  await post(discord, { platform: 'discord', channel: dm.id }, { ...message, key: randomUUID() }, file);
}

async function answerEphemerally(reply: Reply, message: Message, file?: NamedFile): Promise<APIMessage | undefined> {
  if (reply.acknowledged === 'click' || !(await reply.isThinking())) return reply.whisper(message, file);
  if (reply.acknowledged === 'private') return reply.show(message, file);
  // A follow-up would take the place of the public "thinking…", and be public with it.
  await reply.show({ text: 'Answered privately.' });
  const whispered = await reply.whisper(message, file);
  await reply.remove();
  return whispered;
}
