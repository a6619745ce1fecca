import { z } from 'zod';
import { defineTool } from '../agent/tool.ts';

export const plan = defineTool({
  name: 'plan',
  description: 'Show or revise your plan; done counts the finished steps.',
  input: z.object({ steps: z.array(z.string()).min(1).max(8), done: z.number().optional() }),
  trusted: true,
  label: () => null,
  leadOnly: true,
  run({ steps, done = 0 }, { emit }) {
    emit({ type: 'checklist', items: steps, done });
    return done < steps.length ? `Next: ${steps[Math.max(0, Math.floor(done))]}` : 'Now answer.';
  },
});
