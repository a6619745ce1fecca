import type { Usage } from '../src/core/usage.ts';
import { count } from '../src/core/words.ts';
import { budgetOf, reportsLeftLine, tokensIn } from '../src/runs/budget.ts';
import type { Command } from './command.ts';

export const usage: Command = {
  name: 'usage',
  description: 'What has been spent today, and what is left',
  byMention: true,
  options: [],
  async run({ request, services }) {
    const budget = await budgetOf(request, services);
    const { caps, own, all } = budget;
    const reports = reportsLeftLine(budget);
    const lines = [
      `- You: ${spending(own, caps.person)}`,
      `- Everyone: ${spending(all, caps.day)}`,
      `- One run: at most ${count(caps.run, 'token')}`,
      ...(reports ? [`- The free Groq key: ${reports}`] : []),
    ];
    return { kind: 'reply', private: true, message: { text: `Since midnight UTC:\n\n${lines.join('\n')}` } };
  },
};

function spending(spent: Usage, cap: number): string {
  const tokens = tokensIn(spent);
  const cost = spent.costUsd.toLocaleString('en', { maximumSignificantDigits: 2 });
  const left = Math.max(0, cap - tokens).toLocaleString('en');
  return `${count(tokens, 'token')}${spent.costUsd > 0 ? ` (about $${cost} at list prices)` : ''}, ${left} left`;
}
