import { z } from 'zod';
import { listSkills as describe } from '../agent/prompts.ts';
import { defineTool } from '../agent/tool.ts';

export const listSkills = defineTool({
  name: 'list_skills',
  description: 'Describe the skills.',
  input: z.object({}),
  trusted: true,
  label: () => 'Looking at my skills',
  run: (_, { skills }) => describe(skills),
});
