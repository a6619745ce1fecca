import { statSync } from 'node:fs';
import { ENV_FILE, readVariables } from '../env-file.ts';
import { variables } from '../settings.ts';
import { type Finding, gravest, note, ok } from './check.ts';

const familyOf = (name: string): string => name.toUpperCase().replace(/_.*/, '').replace('GROK', 'GROQ');

/** What is valid in `.env`, but may not do what its writer meant. */
export function checkEnvFile(): Finding {
  const stats = statSync(ENV_FILE, { throwIfNoEntry: false });
  if (!stats) return ok(`There is no ${ENV_FILE} in this folder, so all come from the environment.`);
  const known = Object.keys(variables.shape);
  const notes = Object.entries(readVariables()).flatMap(([name, value]) => {
    if (known.includes(name)) return overridden(name, value) ?? [];
    const isNear = known.some((other) => familyOf(other) === familyOf(name));
    return isNear ? note(`${name} is no setting of Footnote's. Compare it with .env.example.`) : [];
  });
  // Windows has no such bits, and reports them all as set.
  if (stats.mode & 0o044 && process.platform !== 'win32') {
    notes.push(note(`Others on this machine can read ${ENV_FILE}. Run chmod 600 ${ENV_FILE}`));
  }
  return gravest([ok(`${ENV_FILE} is valid.`), ...notes]);
}

export function overridden(name: string, saved: string): Finding | undefined {
  const winner = process.env[name]?.trim();
  if (!winner || winner === saved) return;
  return note(`The environment has another ${name}, which wins over ${ENV_FILE}. Unset it to use the saved one.`);
}
