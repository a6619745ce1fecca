import { analyst, judging, markOf } from './analyst.ts';

const parts = [
  ['How many were sold, and where?', 'heat pump sales Europe 2024 by country'],
  ['Why did sales change?', 'why heat pump sales fell Germany subsidies gas'],
  ['What comes next?', 'heat pump sales outlook 2026'],
].map(([question, query]) => ({ question, query, answerWords: [] }));

/** Each `{words}` becomes the mark of the passage that holds them. The figure for Spain is invented, to be caught. */
const DRAFT = `# Heat pump sales in Europe

## Summary

Heat pump sales in Europe fell 22% in 2024, to 2.2 million units {fell 22%}. The drop was steepest in Germany, at 48% {dropped by 48%}. Makers expect growth of 9% in 2026 {grow by 9%}.

## Key findings

- 2024 was the second year of decline, after ten years of growth {fell 22%}.
- Sales in Spain rose 31% in 2024 {fell 22%}.
- German installers put the fall down to cheap gas and a dispute over subsidies {dropped by 48%}.

## Analysis

| Country | Heat pumps sold in 2024 |
| --- | --- |
| France | 546,000 {546,000} |
| Italy | 348,000 {348,000} |
| Germany | 193,000 {193,000} |

France and Italy together bought 894,000 heat pumps {546,000}.

## Conclusion

Orders rose in the spring, as three countries cut electricity taxes {grow by 9%}. I found no figures for 2025.`;

/** Plays the model through a report on the pages of `startWorld`. */
export const demoScript = analyst({
  plan: () => ({ json: { language: 'en', question: '', parts } }),
  judge: judging((claim) => (claim.startsWith('I found no') ? 'no_claim' : 'shown')),
  write: ({ prompt }) => DRAFT.replace(/\{(.+?)\}/g, (_, words) => markOf(prompt, words)),
});
