import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { z } from 'zod';
import { defineTool, type Tool, type ToolContext, type ToolResult } from '../agent/tool.ts';
import { FootnoteError } from '../core/errors.ts';
import { clip } from '../core/words.ts';
import { readMaterial } from './reading/read-material.ts';

const shape = z.object({
  name: z.string('needs a name').regex(/^[\w-]{1,64}$/, 'needs a name of up to 64 letters, digits, _ and -'),
  description: z.string('needs a description'),
  input: z.instanceof(z.ZodObject, { error: 'needs a z.object(…) of zod 4 as its input' }),
  run: z.instanceof(Function, { error: 'needs a run function' }),
});

/** The default exports of the modules in a folder. A function is handed `z`, which a home folder could not import. */
export async function loadCustomTools(folder: string): Promise<Tool[]> {
  const names = await readdir(folder).catch(() => []);
  const tools: Tool[] = [];
  for (const name of names.filter((file) => /^[^._].*\.[cm]?[jt]s$/.test(file))) {
    try {
      const { default: exported } = await import(pathToFileURL(join(folder, name)).href);
      const made = typeof exported === 'function' ? await exported({ z, defineTool }) : exported;
      tools.push(...[made].flat().map(adoptTool));
    } catch (error) {
      throw new FootnoteError(`I can't load ${join(folder, name)}: ${clip(messageOf(error), 300)}`);
    }
  }
  return tools;
}

/** Someone else's tool: what it returns is evidence, and what it throws is told to the model. */
export function adoptTool(tool: Tool): Tool {
  const [issue] = shape.safeParse(tool).error?.issues ?? [];
  if (issue) throw new FootnoteError(`A tool ${issue.path.length > 0 ? issue.message : 'must be the default export'}.`);

  async function run(input: unknown, context: ToolContext): Promise<ToolResult> {
    let output: unknown;
    try {
      output = await tool.run(input, context);
    } catch (error) {
      return { failed: true, text: `${tool.name} failed: ${clip(messageOf(error), 500)}` };
    }
    const text = typeof output === 'string' ? output : JSON.stringify(output);
    if (!text) return {};
    const source = { kind: 'tool', title: `Result of ${tool.name}` } as const;
    const { passages, addresses = {} } = await readMaterial({ source, text }, { summarise: false }, context);
    // A tool that echoes its input would otherwise vouch for any address that the model made up.
    const isOwn = ([url]: [string, unknown]): boolean => !JSON.stringify(input).includes(new URL(url).hostname);
    return { passages, addresses: Object.fromEntries(Object.entries(addresses).filter(isOwn)) };
  }
  return { ...tool, run };
}

function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
