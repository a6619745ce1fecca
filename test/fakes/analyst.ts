import type { GroqRequest, Script } from './groq.ts';

/** The numbered passages in a prompt, each as its first line. */
export function passagesIn(prompt: string) {
  return [...prompt.matchAll(/^\[(\d+)\] (.+)$/gm)].map(([, number, text]) => ({ number: Number(number), text }));
}

/** The mark of the passage that holds these words, such as `[3]`. */
export function markOf(prompt: string, words: string) {
  const before = prompt.slice(0, prompt.indexOf(words) + words.length);
  if (!prompt.includes(words)) throw new Error(`"${words}" did not reach the model`);
  return `[${passagesIn(before).at(-1)?.number}]`;
}

export const questionIn = (prompt: string) => [...prompt.matchAll(/^Question: (.*)$/gm)].at(-1)?.[1] ?? '';

function plan({ prompt }: GroqRequest) {
  const question = questionIn(prompt);
  const parts = ['figures', 'causes', 'outlook'].map((angle) => ({
    question: `What are the ${angle}?`,
    query: `${question.replace(/[?？]/, '').slice(0, 80)} ${angle}`,
    answerWords: [],
  }));
  return { json: { language: 'en', question: '', parts } };
}

/** Copies the first sentence of each passage. */
function write({ prompt }: GroqRequest) {
  const [first, ...rest] = passagesIn(prompt)
    .filter(({ text }) => /^[^|#-].*[.。]/.test(text))
    .map(({ number, text }) => `${/^.*?(?=\.\s|\.$|。)/.exec(text)?.[0]} [${number}].`);
  if (!prompt.includes('## Summary')) return [first, rest[0]].join(' ');
  const findings = rest.slice(0, 5).map((sentence) => `- ${sentence}`);
  return ['# What the sources say', '## Summary', first, '## Key findings', findings.join('\n')].join('\n\n');
}

/** Believes every claim, as a careless judge would. */
function judge({ prompt }: GroqRequest) {
  const claims = [...prompt.matchAll(/^Claim (\d+):/gm)];
  return { json: { rulings: claims.map(([, claim]) => ({ claim: Number(claim), verdict: 'shown', quote: 'A' })) } };
}

/** A script that plays each part of a research run. Any part can be replaced, by the purpose of its call. */
export function analyst(parts: Record<string, Script> = {}): Script {
  const all: Record<string, Script> = { plan, write, judge, ...parts };
  return (request) => all[request.schemaName ?? (request.tools.length > 0 ? 'agent' : 'write')]?.(request);
}
