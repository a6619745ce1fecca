import { slackManifest } from '../adapters/slack/manifest.ts';
import { registry } from '../commands/registry.ts';
import { parseArguments } from './usage.ts';

export async function main(args: string[]): Promise<void> {
  parseArguments({ args });
  console.log(JSON.stringify(slackManifest(registry), null, 2));
}
