import type { RunContext } from '../core/run-context.ts';
import { type Call, type Model, ModelError } from '../model/model.ts';
import { parseDraft } from '../reports/parse-draft.ts';
import type { DraftRules } from '../reports/parse-inline.ts';
import type { Checker } from './check.ts';

/** The share of a small model's context that the answer may take from the evidence. */
const MOST_OUTPUT = 0.4;
/** Up to the last blank line or heading. */
const COMPLETE_BLOCKS = /^[\s\S]*\n(?:(?=\n)|#+ .*\n)/;

export interface Writing extends Pick<Call, 'maxTokens' | 'prompt'> {
  checker: Checker;
  rules: DraftRules;
}

/** Has the main model write Markdown, and hands each block to the checker as soon as it is complete. */
export async function write(
  { maxTokens, prompt, checker, rules }: Writing,
  model: Model,
  run: RunContext,
): Promise<string> {
  let handedOver = '';
  function onText(text: string): void {
    if (!text.startsWith(handedOver)) handedOver = '';
    const complete = COMPLETE_BLOCKS.exec(text)?.[0] ?? '';
    if (complete.length <= handedOver.length || endsInsideCode(complete)) return;
    checker.start(parseDraft(complete.slice(handedOver.length), rules).sections);
    handedOver = complete;
  }

  const cap = Math.min(maxTokens, Math.floor((await model.capacity('main')) * MOST_OUTPUT));
  const { text, cutOff } = await model.complete(
    { role: 'main', purpose: 'write', maxTokens: cap, prompt, onText },
    run,
  );
  // Half a sentence may say the opposite of the whole.
  const whole = cutOff ? text.slice(0, Math.max(text.lastIndexOf('\n'), text.lastIndexOf('. ') + 1, 0)) : text;
  if (!whole.trim()) throw new ModelError('bad-output', 'The model wrote nothing. Try again.');
  return whole;
}

function endsInsideCode(markdown: string): boolean {
  return markdown.split('```').length % 2 === 0;
}
