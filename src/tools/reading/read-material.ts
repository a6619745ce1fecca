import { z } from 'zod';
import { addressesFrom } from '../../agent/addresses.ts';
import type { ToolContext, ToolResult } from '../../agent/tool.ts';
import { addressesIn } from '../../core/words.ts';
import { narrow } from '../../evidence/narrow.ts';
import { asksForSummary } from '../../memory/summary.ts';
import { countTokens } from '../../model/tokens.ts';
import type { Material } from '../../research/brief.ts';
import { selectPassages } from '../../research/passages.ts';
import { passagesOf, readBySection } from './read-by-section.ts';

export const readingOptions = { find: z.string().optional(), summarise: z.boolean().optional() };

/** All of a short text. Of a long one, the passages that matter, or for a summary the gist of each section. */
export async function readMaterial(
  material: Material,
  { find, summarise }: { find?: string; summarise?: boolean },
  context: ToolContext,
): Promise<ToolResult> {
  const result = await choose();
  const texts = result.passages?.map(({ text }) => text) ?? [];
  return { ...result, addresses: addressesFrom('linked', addressesIn(texts.join('\n'))) };

  async function choose(): Promise<ToolResult> {
    if (fits(material.text, context.room)) return { passages: passagesOf(material) };
    if (summarise ?? (!find && asksForSummary(context.task))) return readBySection(material, context);
    const queries = [find || context.task];
    const { passages, answered } = selectPassages(await narrow([material], queries), queries, context.room);
    const which = answered[0]
      ? 'These are the parts that match'
      : 'Nothing matched well, and these are only some parts';
    return { passages, text: `${which}. For others, call again with "find"; to cover all of it, with "summarise".` };
  }
}

export function fits(text: string, tokens: number): boolean {
  return text.length <= tokens * 8 && countTokens(text) <= tokens;
}
