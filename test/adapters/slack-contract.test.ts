import { createSlackAdapter } from '../../adapters/slack/adapter.ts';
import { startSlack } from '../fakes/slack/start.ts';
import { adapterContract } from './contract.ts';

adapterContract('Slack', async () => {
  const fake = await startSlack();
  const { SLACK_BOT_TOKEN: botToken, SLACK_APP_TOKEN: appToken, SLACK_API_URL: apiUrl } = fake.env;
  return { fake, adapter: await createSlackAdapter({ botToken, appToken, apiUrl }) };
});
