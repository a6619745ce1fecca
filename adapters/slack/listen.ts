import type { Incoming } from '../../src/chat/adapter.ts';
import type { Address } from '../../src/core/place.ts';
import { fromCommand, fromInteraction, fromMessage } from './incoming.ts';
import type { Envelope, MessageEvent } from './payloads.ts';
import type { Slack } from './slack.ts';

/** Turns envelopes into what `receive` hears. */
export function listener(
  slack: Slack,
  receive: (incoming: Incoming) => Promise<void>,
  joined?: (at: Address) => void,
): (envelope: Envelope) => void {
  /** Each conversation's latest message that is still being read, so that a slow look-up cannot reorder them. */
  const reading = new Map<string, Promise<unknown>>();

  function inOrder(event: MessageEvent): Promise<Incoming | undefined> {
    const conversation = `${event.channel}:${event.thread_ts}`;
    const incoming = Promise.allSettled([fromMessage(slack, event), reading.get(conversation)]).then(([read]) => {
      if (reading.get(conversation) === incoming) reading.delete(conversation);
      return read.status === 'fulfilled' ? read.value : undefined;
    });
    reading.set(conversation, incoming);
    return incoming;
  }

  async function read({ type, body }: Envelope): Promise<Incoming | undefined> {
    if (type === 'slash_commands') return fromCommand(slack, body);
    if (type === 'interactive') return fromInteraction(slack, body);
    const { event } = body;
    if (!event) return;
    slack.directory.learn(event);
    if (event.type === 'member_joined_channel' && event.user === slack.me) {
      joined?.({ platform: 'slack', team: slack.team, channel: event.channel });
    }
    if (event.type === 'message' || event.type === 'app_mention') return inOrder(event);
  }

  return (envelope) => {
    // Look-ups fall back rather than fail, and `receive` reports its own faults.
    read(envelope)
      .then((incoming) => incoming && receive(incoming))
      .catch(() => {});
  };
}
