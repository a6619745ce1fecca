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
  if (prompt.includes('You prepare a fact check')) {
    const claims = question.split(/(?<=\.) /).map((claim) => ({ question: claim, query: claim, answerWords: [] }));
    return { json: { language: 'en', question: '', parts: claims } };
  }
  const parts = ['figures', 'causes', 'outlook'].map((angle) => ({
    question: `What are the ${angle}?`,
    query: `${question.replace(/[?？]/, '').slice(0, 80)} ${angle}`,
    answerWords: [],
  }));
  return { json: { language: 'en', question: '', parts } };
}

/** Copies the first sentence of each passage. */
function write({ prompt }: GroqRequest) {
  const copied = passagesIn(prompt)
    .filter(({ text }) => /^[^|#-].*[.。]/.test(text))
    .map(({ number, text }) => `${/^.*?(?=\.\s|\.$|。)/.exec(text)?.[0]} [${number}].`);
  const section = /^Your section answers: (.*)$/m.exec(prompt)?.[1];
  if (section) return `## ${section}\n\n${copied.join(' ')}`;
  if (!prompt.includes('## Summary')) return copied.slice(0, 2).join(' ');

  const findings = [...prompt.matchAll(/^- (.*)\. (\[\d+\])$/gm)].map(([, text, mark]) => `${text} ${mark}.`);
  const [first, ...rest] = prompt.includes('<findings>') ? findings : copied;
  const bullets = rest.slice(0, 5).map((sentence) => `- ${sentence}`);
  return ['# What the sources say', '## Summary', first, '## Key findings', bullets.join('\n')].join('\n\n');
}

/** Sees no gap, and no reason to change the plan. */
const reflect = () => ({ json: { notes: [], followUps: [] } });
const revise = () => ({ json: { drop: [], add: [] } });

/** Takes the best passage for proof, as a careless fact checker would. */
function weigh({ prompt }: GroqRequest) {
  const evidence = passagesIn(prompt).map(({ number, text }) => ({ passage: number, quote: text, stance: 'for' }));
  return { json: { evidence: evidence.filter(({ passage }) => passage === 1) } };
}

/** A judge that gives each claim the verdict that `verdictOf` has for its words, or `not_shown` if that one is not on offer. */
export function judging(verdictOf: (claim: string) => string) {
  return ({ prompt }: GroqRequest) => {
    const lists = [...prompt.matchAll(/^- (not_shown|no_claim|shown):/gm)];
    const json = Object.fromEntries(lists.map(([, verdict]): [string, number[]] => [verdict, []]));
    for (const [, number, claim] of prompt.matchAll(/^Claim (\d+): (.*)/gm)) {
      (json[verdictOf(claim)] ?? json.not_shown).push(Number(number));
    }
    return { json };
  };
}

/** Believes every claim, as a careless judge would. */
const judge = judging(() => 'shown');

/** A script that plays each part of a research run. Any part can be replaced, by the purpose of its call. */
export function analyst(parts: Record<string, Script> = {}): Script {
  const all: Record<string, Script> = { plan, reflect, revise, write, judge, weigh, ...parts };
  return (request) => all[request.schemaName ?? (request.tools.length > 0 ? 'agent' : 'write')]?.(request);
}
