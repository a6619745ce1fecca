import { type Finding, fault, lineOf, runCheck } from '../checks/check.ts';
import { overridden } from '../checks/env.ts';
import { ENV_FILE, readVariables, saveVariable } from '../env-file.ts';
import { loadSettings, type Settings, variables } from '../settings.ts';
import type { HiddenInput } from './hidden-input.ts';
import { readPasted, SECRET_NAMES, SECRETS, type Secret } from './pasted.ts';
import type { Step } from './steps.ts';

interface Entry {
  name: Secret;
  value: string;
}

const show = (finding: Finding): void => console.log(lineOf(finding));

export function currentValue(name: Secret): string | undefined {
  return process.env[name]?.trim() || readVariables()[name];
}

/** The settings with no secret but this one, so that a mangled one of a later step does not stand in the way. */
export function settingsWith(entry?: Entry): Settings {
  return loadSettings(Object.fromEntries(SECRET_NAMES.map((name) => [name, name === entry?.name ? entry.value : ''])));
}

/** Asks until a value is saved, the current one is kept, or the step is skipped. */
export async function takeStep(step: Step, input: HiddenInput): Promise<void> {
  const check = async (entry: Entry): Promise<Finding> => {
    const finding = await runCheck(async (signal) => step.check(settingsWith(entry), signal, entry.name));
    show(finding);
    return finding;
  };

  let works = false;
  for (const name of step.names) {
    const value = currentValue(name);
    if (!value) continue;
    console.log(`Checking the ${name} that is already set…`);
    if ((await check({ name, value })).state !== 'fault') works = true;
  }
  if (!works) console.log(step.guide.join('\n'));

  let failed: Entry | undefined;
  for (;;) {
    const choices = [failed && 'type save to use it anyway', `press Enter to ${works ? 'keep what is set' : 'skip'}`];
    const line = await input.ask(
      `Paste ${works || failed ? 'another' : 'it'}, or ${choices.filter(Boolean).join(', or ')}: `,
    );
    if (!line) return;
    if (failed && line.toLowerCase() === 'save') return save(failed);
    const entry = entryFor(step, line);
    failed = undefined;
    if ('state' in entry) show(entry);
    else if ((await check(entry)).state === 'fault') failed = entry;
    else return save(entry);
  }
}

/** One service's secret is never tried on another. */
function entryFor({ names, title }: Step, line: string): Entry | Finding {
  const { value, name = names.length === 1 ? names[0] : undefined } = readPasted(line);
  if (!name) return fault(`I can't tell whose that is. Put its name in front, as in ${names.at(-1)}=…`);
  if (!names.includes(name)) return fault(`That looks like your ${SECRETS[name].label}. This step takes the ${title}.`);
  const isValid = variables.shape[name].safeParse(value).success && !/[\s'"]/.test(value);
  return isValid ? { name, value } : fault('That is incomplete, or has a space or a stray character. Copy it again.');
}

function save({ name, value }: Entry): void {
  saveVariable(name, value);
  console.log(`Saved ${name} in ${ENV_FILE}.`);
  const warning = overridden(name, value);
  if (warning) show(warning);
}
