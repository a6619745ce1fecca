import { resolve } from 'node:path';
import { leave } from './checks/check.ts';
import { ENV_FILE } from './env-file.ts';
import { openHiddenInput } from './setup/hidden-input.ts';
import { STEPS } from './setup/steps.ts';
import { currentValue, settingsWith, takeStep } from './setup/take-step.ts';
import { parseArguments } from './usage.ts';

/** In a clone there is no `footnote` command until `npm link` makes one. */
const PROGRAM = process.env.npm_lifecycle_event === 'start' ? 'npm start' : 'footnote';

export async function main(args: string[]): Promise<void> {
  parseArguments({ args });
  const hasServer = Boolean(settingsWith().model?.server);
  const steps = STEPS.filter(({ names }) => !(hasServer && names.includes('GROQ_API_KEY')));
  const input = openHiddenInput(() => {
    input.close();
    console.log(`\nStopped. What was saved stays; run "${PROGRAM} setup" to go on.`);
    process.exit(130);
  });

  console.log(`Each value is checked, then saved in ${resolve(ENV_FILE)}. What you paste is not shown.`);
  if (hasServer) console.log('LLM_BASE_URL is set, so no Groq key is needed.');
  try {
    for (const [index, step] of steps.entries()) {
      console.log(`\n${index + 1} of ${steps.length}: ${step.title}`);
      await takeStep(step, input);
    }
  } finally {
    input.close();
  }
  console.log(`\n${whatNext()}\n"${PROGRAM} doctor" checks everything at any time.`);
  leave();
}

function whatNext(): string {
  const slackTokens = [currentValue('SLACK_APP_TOKEN'), currentValue('SLACK_BOT_TOKEN')].filter(Boolean).length;
  const start = `Run "${PROGRAM}" in this folder`;
  if (slackTokens === 1) return `Slack needs both of its tokens. Run "${PROGRAM} setup" again when you have the other.`;
  if (slackTokens === 2) return `${start}. Then send it a DM, or /invite @footnote to a channel.`;
  if (currentValue('DISCORD_TOKEN')) return `${start}. Then type /research in your server.`;
  return `${start} to chat in the terminal.`;
}
