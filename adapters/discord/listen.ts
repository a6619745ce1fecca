import { type APIApplication, GatewayDispatchEvents as Event, type GatewayDispatchPayload, Routes } from 'discord.js';
import type { CommandSpec } from '../../commands/spec.ts';
import type { Incoming } from '../../src/chat/adapter.ts';
import type { Address } from '../../src/core/place.ts';
import { registration } from './commands.ts';
import type { Discord } from './discord.ts';
import { type Gateway, mayReadContent } from './gateway.ts';
import { fromInteraction, fromMessage } from './incoming.ts';
import { newcomers } from './joining.ts';
import { replyPrivately, replyTo } from './replies.ts';

export async function listen(
  discord: Discord,
  gateway: Gateway,
  commands: CommandSpec[],
  receive: (incoming: Incoming) => Promise<void>,
  joined?: (at: Address) => void,
): Promise<void> {
  const newcomer = newcomers(discord);
  /** Each channel's latest message that is still being read, so that a slow look-up cannot reorder a conversation. */
  const reading = new Map<string, Promise<void>>();

  async function deliver(incoming: Incoming | undefined): Promise<void> {
    if (!incoming) return;
    try {
      await receive(incoming);
    } catch {
      if (!(await replyTo(discord.api, incoming.request)?.isThinking())) return;
      await replyPrivately(discord, incoming.request, { text: 'Something went wrong on my side. Please try again.' });
    }
  }

  function hear(event: GatewayDispatchPayload): void {
    // What fails here could not be acknowledged or answered, so there is nobody to tell.
    const drop = (): void => {};
    discord.directory.learn(event);
    newcomer(event)
      .then((at) => at && joined?.(at))
      .catch(drop);
    if (event.t === Event.InteractionCreate) fromInteraction(discord, event.d, commands).then(deliver).catch(drop);
    if (event.t !== Event.MessageCreate) return;

    const channel = event.d.channel_id;
    const incoming = Promise.resolve(reading.get(channel)).then(() => fromMessage(discord, event.d));
    incoming.then(deliver).catch(drop);
    const read = incoming.catch(drop).then(() => {
      if (reading.get(channel) === read) reading.delete(channel);
    });
    reading.set(channel, read);
  }

  const application = await discord.api.get<APIApplication>(Routes.currentApplication());
  await discord.api.put(Routes.applicationCommands(application.id), { body: registration(commands) });
  await gateway.connect(mayReadContent(application), hear);
}
