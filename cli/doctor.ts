import { MINUTE } from '../src/core/clock.ts';
import { FootnoteError } from '../src/core/errors.ts';
import { count } from '../src/core/words.ts';
import { openHome } from '../src/runs/home.ts';
import { homeFolder } from '../src/runs/services.ts';
import { type Check, fault, leave, lineOf, runCheck } from './checks/check.ts';
import { checkDiscord } from './checks/discord.ts';
import { checkEnvFile } from './checks/env.ts';
import { checkBoot, checkKnowledge, checkSkills, checkTools } from './checks/home.ts';
import { checkFonts, checkSandbox, checkStore } from './checks/machine.ts';
import { checkModel } from './checks/model.ts';
import { checkSearch } from './checks/search.ts';
import { checkSlack } from './checks/slack.ts';
import { loadSettings, type Settings } from './settings.ts';
import { parseArguments } from './usage.ts';

type Row = [subject: string, check: Check, deadline?: number];

export async function main(args: string[]): Promise<void> {
  parseArguments({ args });
  const running = rows().map(([subject, check, deadline]) => ({ subject, pending: runCheck(check, deadline) }));
  let faults = 0;
  for (const { subject, pending } of running) {
    const finding = await pending;
    console.log(lineOf(finding, subject.padEnd(11)));
    if (finding.state === 'fault') faults++;
  }
  console.log(faults > 0 ? `\n${count(faults, 'fault')} to mend.` : '\nNothing is wrong.');
  process.exitCode = faults > 0 ? 1 : 0;
  leave();
}

function rows(): Row[] {
  try {
    return rowsFor(loadSettings());
  } catch (error) {
    if (!(error instanceof FootnoteError)) throw error;
    // To go on without a mistyped address would send its key to the default one.
    return [['Settings', async () => fault(`${error.message} The other checks wait for this.`)]];
  }
}

function rowsFor(settings: Settings): Row[] {
  const home = openHome(homeFolder(settings));
  return [
    ['Settings', async () => checkEnvFile()],
    // A local server may have to load its model first.
    ['Model', (signal) => checkModel(settings.model, signal), settings.model?.server && MINUTE],
    ['Slack', () => checkSlack(settings.slack)],
    ['Discord', () => checkDiscord(settings)],
    ['Search', (signal) => checkSearch(settings.web, signal)],
    ['Store', () => checkStore(settings)],
    ['Sandbox', checkSandbox, MINUTE],
    ['Fonts', checkFonts],
    ['boot.md', () => checkBoot(home)],
    ['Skills', () => checkSkills(home)],
    ['Tools', () => checkTools(home)],
    ['Knowledge', () => checkKnowledge(home), 5 * MINUTE],
  ];
}
