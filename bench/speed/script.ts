import { countTokens } from '../../src/model/tokens.ts';
import { analyst, passagesIn } from '../../test/fakes/analyst.ts';
import type { Answer } from '../../test/fakes/groq/generate.ts';
import type { GroqRequest, Script } from '../../test/fakes/groq.ts';
import { PROMPTS } from './baseline-prompts.ts';
import { flat, type Question, sentences } from './questions.ts';

const REPORT_TOKENS = 1500;
const SUMMARY_TOKENS = 400;
/** What a model at low effort thinks before any reply, and a judge for each claim. */
const THOUGHT_TOKENS = { call: 40, claim: 10 };

const tokens = (count: number): string => ' word'.repeat(count);

export const claimsIn = (prompt: string): number => prompt.match(/^Claim \d+:/gm)?.length ?? 0;

/** Plays the model for every contender, with the same queries for each. */
export function scriptFor({ parts }: Question): Script {
  const queries = parts.map(({ query }) => query);
  let round = 0;
  const baselines: Record<string, () => Answer> = {
    [PROMPTS.role]: () => ({ text: tokens(50) }),
    [PROMPTS.queries]: () => ({ json: queries }),
    [PROMPTS.report]: () => ({ text: tokens(REPORT_TOKENS) }),
    [PROMPTS.query]: () => ({ json: { query: queries[round++], rationale: tokens(20) } }),
    [PROMPTS.summary]: () => ({ text: tokens(SUMMARY_TOKENS) }),
    [PROMPTS.lastSummary]: () => ({ text: tokens(REPORT_TOKENS) }),
    [PROMPTS.reflect]: () => ({ text: tokens(40) }),
  };
  const planned = parts.map(({ query, question }) => ({
    query,
    question,
    answerWords: query.split(' ').slice(-3),
    needsEarlier: false,
  }));
  const ours = analyst({
    plan: () => ({ json: { language: 'en', question: '', parts: planned } }),
    write: (request) => ({ text: report(request) }),
  });
  return async (request) => {
    const answer = baselines[request.messages[0].content]?.() ?? ((await ours(request)) as Answer);
    return { ...answer, reasoning: tokens(THOUGHT_TOKENS.call + THOUGHT_TOKENS.claim * claimsIn(request.prompt)) };
  };
}

/** Every sentence is a cited claim, and nine in ten are reworded. The best passages are used first. */
function report({ prompt }: GroqRequest): string {
  const facts = passagesIn(prompt)
    .sort((a, b) => a.number - b.number)
    .flatMap(({ number, text }) => [...sentences.segment(text)].map(({ segment }) => ({ number, text: flat(segment) })))
    .filter(({ text }) => /^\p{Lu}[^|…]{40,240}\.$/u.test(text));
  const claims: string[] = [];
  while (facts.length > 0 && countTokens(layOut(claims)) <= REPORT_TOKENS) {
    const { number, text } = facts[claims.length % facts.length];
    const said = text.slice(0, -1);
    claims.push(`${claims.length % 10 === 9 ? said : reword(said, claims.length)} [${number}].`);
  }
  const fitting = layOut(claims.slice(0, -1));
  // The title takes up the rest, so that the report is as long as the baselines' and still ends on a claim.
  return fitting.replace('\n', `${tokens(REPORT_TOKENS - countTokens(fitting))}\n`);
}

const ENDINGS = [
  ', on the record',
  ', by one account',
  ' in effect',
  ', as reported',
  ' overall',
  ', it appears',
  ' too',
];

function reword(sentence: string, turn: number): string {
  return sentence.replace(/ (the|a|an) /, ' ').replace(' and ', ' as well as ') + ENDINGS[turn % ENDINGS.length];
}

function layOut(claims: string[]): string {
  const body = claims.slice(8, -3);
  return [
    '# What the sources say',
    '## Summary',
    claims.slice(0, 3).join(' '),
    '## Key findings',
    `- ${claims.slice(3, 8).join('\n- ')}`,
    '## Analysis',
    ...body.flatMap((_, at) => (at % 4 === 0 ? body.slice(at, at + 4).join(' ') : [])),
    '## Conclusion',
    claims.slice(-3).join(' '),
  ].join('\n\n');
}
