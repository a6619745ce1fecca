import { createHash } from 'node:crypto';
import { z } from 'zod';
import type { ToolContext, ToolResult } from '../../agent/tool.ts';
import { clip, count } from '../../core/words.ts';
import { splitBlocks } from '../../evidence/blocks.ts';
import { countTokens } from '../../model/tokens.ts';
import type { Material } from '../../research/brief.ts';
import { type Passage, showPassages } from '../../research/passages.ts';
import { sectionPrompt } from './prompts.ts';

const OUTPUT_TOKENS = 700;
const SECTION_TOKENS = 8000;
/** A free key reads about one section a minute. */
const MOST_SECTIONS = { free: 8, paid: 40, unmetered: 40 };

const notesSchema = z.object({ points: z.array(z.object({ point: z.string(), passage: z.number() })) });

/** The fast model notes each section's main points. The evidence for them stays the document's own words. */
export async function readBySection(material: Material, context: ToolContext): Promise<ToolResult> {
  const { model, ledger, room, emit } = context;
  const name = clip(material.source.title, 80);
  const { plan } = await model.allowance('fast');
  const size = Math.min(SECTION_TOKENS, (await model.capacity('fast')) - OUTPUT_TOKENS - 700);
  const { sections, share } = divide(material, size, MOST_SECTIONS[plan]);
  const points = Math.max(2, Math.min(8, Math.floor(room / 40 / sections.length)));
  // The key is the turn's, not the call's, so reading the same text again costs nothing.
  const key = `/sections:${createHash('sha256').update(material.text).digest('hex')}`;

  let done = 0;
  function showProgress(): void {
    const state = done < sections.length ? 'running' : 'done';
    emit({ type: 'progress', id: 'sections', state, label: `Read ${done} of ${count(sections.length, 'section')}` });
  }

  async function note(section: Passage[], index: number): Promise<{ point: string; passage: Passage }[]> {
    const prompt = (): ReturnType<typeof sectionPrompt> => sectionPrompt(showPassages(section), points, context.task);
    const call = { role: 'fast', purpose: 'section', maxTokens: OUTPUT_TOKENS, prompt } as const;
    const notes = await context.step(`${key}:${index}`, () => model.json(call, notesSchema, context));
    done++;
    showProgress();
    return notes.points.slice(0, points).flatMap(({ point, passage: number }) => {
      const passage = section[number - 1];
      return passage ? [{ point, passage }] : [];
    });
  }

  showProgress();
  const notes = (await Promise.all(sections.map(note))).flat();
  const numbers = ledger.add(notes.map(({ passage }) => passage));
  const covered =
    share < 1 ? `about ${Math.max(1, Math.floor(share * 100))}% of ${name}, spread evenly` : `all of ${name}`;
  const lines = notes.map(({ point }, index) => `- ${point} [${numbers[index]}]`);
  return {
    text: `Notes on ${covered}, in order, each with the passage to cite. There is no need to read it again.\n${lines.join('\n')}`,
    notes: [`I read ${covered}, in ${count(sections.length, 'section')}.`],
  };
}

/** The whole text, in order. */
export function passagesOf({ source, text }: Material): Passage[] {
  return splitBlocks(text).map((block) => ({
    source,
    heading: block.headings.at(-1),
    text: block.header + block.text,
  }));
}

/** When there is more than the sections can hold, paragraphs are skipped evenly from start to end. */
function divide(material: Material, size: number, most: number): { sections: Passage[][]; share: number } {
  const all = passagesOf(material);
  const sample = material.text.slice(0, 20_000);
  const tokens = material.text.length * (countTokens(sample) / sample.length) + all.length * 6;
  const share = Math.min(1, (most * size * 0.9) / tokens);
  const kept = all.filter((_, index) => Math.floor((index + 1) * share) > Math.floor(index * share));

  const sections: Passage[][] = [];
  let used = size;
  for (const passage of kept) {
    const cost = countTokens(`${passage.heading ?? ''} ${passage.text}`) + 6;
    if (used + cost > size) {
      sections.push([]);
      used = 0;
    }
    sections.at(-1)?.push(passage);
    used += cost;
  }
  return { sections, share: kept.length / all.length };
}
