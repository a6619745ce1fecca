import { join } from 'node:path';
import { loadSkills } from '../../src/agent/skills.ts';
import { count } from '../../src/core/words.ts';
import type { Home } from '../../src/runs/home.ts';
import { loadCustomTools } from '../../src/tools/custom.ts';
import { type Finding, fault, off, ok } from './check.ts';

const NOTES_SHOWN = 3;

export async function checkBoot(home: Home): Promise<Finding> {
  const { length } = await home.boot();
  return length > 0 ? ok(`${count(length, 'character')}.`) : off(`None in ${home.folder}.`);
}

export async function checkSkills({ folder }: Home): Promise<Finding> {
  const { skills, notes } = await loadSkills([join(folder, 'skills')]);
  return tally(skills.size, 'skill', notes);
}

export async function checkTools({ folder }: Home): Promise<Finding> {
  return tally((await loadCustomTools(join(folder, 'tools'))).length, 'tool');
}

export async function checkKnowledge(home: Home): Promise<Finding> {
  const { material, notes } = await home.knowledge();
  return tally(material.length, 'file', notes);
}

function tally(amount: number, noun: string, notes: string[] = []): Finding {
  if (notes.length === 0) return amount > 0 ? ok(`${count(amount, noun)}.`) : off('None of your own.');
  const rest = notes.length > NOTES_SHOWN ? ` And ${notes.length - NOTES_SHOWN} more.` : '';
  return fault(notes.slice(0, NOTES_SHOWN).join(' ') + rest);
}
