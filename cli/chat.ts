import { converse } from '../adapters/terminal/converse.ts';
import { promptLoop } from '../adapters/terminal/prompt-loop.ts';
import { checkQuestion } from '../src/research/options.ts';
import { readContext } from '../src/runs/local-files.ts';
import { openServices } from '../src/runs/services.ts';
import { interruption } from './interruption.ts';
import { loadSettings } from './settings.ts';
import { beforeWork, parseArguments } from './usage.ts';

const options = {
  prompt: { type: 'string', short: 'p' },
  context: { type: 'string', multiple: true },
  model: { type: 'string' },
  'no-boot': { type: 'boolean' },
} as const;

const GREETING = 'Ask me anything. /help lists the commands, Ctrl-C stops a turn, and Ctrl-D leaves.';
const NO_KEY = 'With no model, I answer in quotes. Put GROQ_API_KEY in .env: it is free at console.groq.com/keys.';

export async function main(args: string[]): Promise<void> {
  const { values } = parseArguments({ args, options });
  const { prompt, context = [] } = values;
  const { files, services } = await beforeWork(async () => {
    if (prompt !== undefined) checkQuestion(prompt);
    const settings = loadSettings(values.model ? { FOOTNOTE_MODEL: values.model } : {});
    return {
      files: await readContext(context),
      services: await openServices({ ...settings, boot: !values['no-boot'] }),
    };
  });

  const respond = converse(services, files);
  try {
    if (prompt !== undefined) return await respond(prompt, interruption());
    if (process.stdin.isTTY) console.error([GREETING, !services.model && NO_KEY].filter(Boolean).join('\n'));
    await promptLoop(respond);
  } finally {
    await services.close();
  }
}
