import { readdir, readFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { parseDocument } from 'yaml';
import { z } from 'zod';
import { FootnoteError } from '../core/errors.ts';
import { decodeText } from '../documents/decode.ts';

/** A folder in the Agent Skills format: https://agentskills.io/specification */
export interface Skill {
  name: string;
  description: string;
  instructions: string;
  folder: string;
}

const header = z.object({ name: z.string().trim().min(1).optional(), description: z.string().trim().min(1) });

/** The skills in these folders, a later one in place of an earlier one of its name. A faulty one is named in `notes`. */
export async function loadSkills(folders: string[]): Promise<{ skills: Map<string, Skill>; notes: string[] }> {
  const skills = new Map<string, Skill>();
  const notes: string[] = [];
  for (const parent of folders) {
    for (const name of await readdir(parent).catch(() => [])) {
      const folder = join(parent, name);
      const bytes = await readFile(join(folder, 'SKILL.md')).catch(() => undefined);
      try {
        const skill = bytes && parseSkill(decodeText(bytes, {}), folder);
        if (skill) skills.set(skill.name, skill);
      } catch (error) {
        notes.push(`I can't use skills/${name}/SKILL.md: ${(error as Error).message}`);
      }
    }
  }
  return { skills, notes };
}

function parseSkill(text: string, folder: string): Skill {
  const [, yaml, body = ''] = /^\s*--- *\n(.*?)\n--- *(?:\n|$)(.*)/s.exec(text) ?? [];
  if (!yaml) throw new FootnoteError('it must start with a name and a description between two lines of ---.');
  const document = parseDocument(yaml, { schema: 'failsafe' });
  const [fault] = document.errors;
  if (fault) {
    const line = (fault.linePos?.[0].line ?? 0) + 1;
    throw new FootnoteError(`line ${line} is not valid YAML. If its text holds a colon, put it in quotes.`);
  }
  const { data } = header.safeParse(document.toJS());
  if (!data) throw new FootnoteError('its header needs a line that starts with "description:".');
  return { name: data.name ?? basename(folder), description: data.description, instructions: body.trim(), folder };
}
