import { z } from 'zod';
import { awaitClick } from '../agent/offer.ts';
import { defineTool, type Tool } from '../agent/tool.ts';

/** The input of a `watch` offer. `when` is a schedule in words. */
export interface Watching {
  topic: string;
  when: string;
}

export interface WatchKeeper {
  /** The watch as code understood it. Throws a FootnoteError that says what is wrong with it. */
  describe(watching: Watching): string;
  /** Resolves to the confirmation. */
  start(watching: Watching): Promise<string>;
}

export function watchTool(keeper: WatchKeeper): Tool {
  return defineTool({
    name: 'watch',
    description: 'Post news on a topic regularly. when: English, like "Mondays at 9am".',
    input: z.object({ topic: z.string(), when: z.string() }),
    label: () => null,
    leadOnly: true,
    trusted: true,
    outbound: ({ topic }) => topic,
    async run({ topic, when }, { exposed, addresses }) {
      // A watch opens the addresses in its topic, and this topic is a model's.
      const safe = topic.replace(/https?:\/\/\S+/gi, (url) => addresses.admit(url).url);
      const input: Watching = { topic: safe, when };
      const understood = keeper.describe(input);
      if (exposed) return awaitClick({ label: 'Watch', words: `watch ${understood}.`, action: 'watch', input });
      return { text: 'The watch is set. The asker is shown its details.', notes: [await keeper.start(input)] };
    },
  });
}
