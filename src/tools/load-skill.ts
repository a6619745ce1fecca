import { readdir, readFile } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { z } from 'zod';
import type { Skill } from '../agent/skills.ts';
import { defineTool } from '../agent/tool.ts';
import { FootnoteError } from '../core/errors.ts';
import { clip } from '../core/words.ts';
import type { Change } from '../workspace/workspace.ts';

export const loadSkill = defineTool({
  name: 'load_skill',
  description: 'Read a skill before following it.',
  input: z.object({ name: z.string().trim() }),
  trusted: true,
  label: ({ name }) => `Loading the ${clip(name, 64)} skill`,
  lasting: true,
  async run({ name }, { skills, workspace }) {
    const skill = skills.get(name);
    if (!skill) throw new FootnoteError(`No skill "${clip(name, 64)}". Available: ${[...skills.keys()].join(', ')}.`);
    const files = await filesOf(skill);
    if (files.length === 0) return skill.instructions;
    await workspace.apply(files);
    return `${skill.instructions}\n\nThe skill's own files are in workspace/skills/${name}/.`;
  },
});

/** Its scripts and references, for the workspace: code and tools can reach nothing else. */
async function filesOf({ name, folder }: Skill): Promise<Change[]> {
  const entries = await readdir(folder, { recursive: true, withFileTypes: true });
  const paths = entries
    .filter((entry) => entry.isFile())
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)))
    .filter((path) => path !== 'SKILL.md' && !/(^|[\\/])\./.test(path));
  return Promise.all(
    paths.map(async (path) => ({
      path: `workspace/skills/${name}/${path}`,
      bytes: await readFile(join(folder, path)),
    })),
  );
}
