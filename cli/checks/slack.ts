import type { Settings } from '../settings.ts';
import { type Finding, fault, gravest, listOf, off, ok, runCheck } from './check.ts';

export async function checkSlack(slack: Settings['slack']): Promise<Finding> {
  if (!slack) return off('Not set up.');
  if (slack.botToken.startsWith('xapp-') && slack.appToken.startsWith('xoxb-')) {
    return fault('The tokens are swapped. SLACK_BOT_TOKEN takes xoxb-…, and SLACK_APP_TOKEN takes xapp-….');
  }
  return gravest(await Promise.all([checkBotToken, checkAppToken].map((check) => runCheck(() => check(slack)))));
}

export async function checkBotToken(slack: Settings['slack']): Promise<Finding> {
  if (!slack) return off('Not set up.');
  const { inspectBotToken } = await import('../../adapters/slack/diagnose.ts');
  const { workspace, lacks } = await inspectBotToken(slack);
  if (lacks.length === 0) return ok(`The bot token works${workspace ? ` in ${workspace}` : ''}.`);
  return fault(
    `The app lacks ${listOf(lacks)}. Add what is missing under OAuth & Permissions > Bot Token Scopes, and reinstall it.`,
  );
}

export async function checkAppToken(slack: Settings['slack']): Promise<Finding> {
  if (!slack) return off('Not set up.');
  await (await import('../../adapters/slack/diagnose.ts')).tryAppToken(slack);
  return ok('The app-level token works.');
}
