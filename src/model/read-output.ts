import { z } from 'zod';
import { Failure } from './failure.ts';
import { mendJson } from './prompts.ts';

/** The text without the reasoning that some servers leave in front of it, even while that is still being written. */
export function withoutThinking(text: string): string {
  const start = text.trimStart();
  if ('<think>'.startsWith(start)) return '';
  const opened = start.startsWith('<think>');
  if (!opened && (!text.includes('</think>') || text.includes('<think>'))) return text;
  // Some chat templates write the opening tag themselves, so only the closing one shows.
  const end = (opened ? /<\/think>\s*/ : /^<\/think>\s*/m).exec(text);
  if (end) return text.slice(end.index + end[0].length);
  return opened ? '' : text;
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** The JSON object in a text that may wrap it in a code fence or in prose. */
export function findJson(text: string): unknown {
  const outermost = (part: string): unknown => parseJson(part.slice(part.indexOf('{'), part.lastIndexOf('}') + 1));
  return outermost(text) ?? text.split('```').map(outermost).find(Boolean);
}

/** The finished strings under a key, in JSON that is still being written. */
export function stringsSoFar(json: string, key: string): string[] {
  const members = json.matchAll(/("(?:[^"\\]|\\.)*")(?:\s*:\s*("(?:[^"\\]|\\.)*"))?/g);
  return [...members].flatMap(([, name, value = '']) => {
    const text = name === `"${key}"` && parseJson(value);
    return typeof text === 'string' ? [text] : [];
  });
}

/** Validates what a model wrote, after the repairs that need no second call. */
export function validate<T>(value: unknown, schema: z.ZodType<T>): z.ZodSafeParseResult<T> {
  const result = schema.safeParse(value);
  if (result.success) return result;
  for (const issue of result.error.issues) repair(value, issue);
  return schema.safeParse(value);
}

export function readJson<T>(text: string, schema: z.ZodType<T>): T {
  const value = findJson(text);
  const result = validate(value, schema);
  if (result.success) return result.data;
  const problems = value === undefined ? 'It held no valid JSON.' : z.prettifyError(result.error).slice(0, 400);
  throw new Failure('bad-output', { advice: mendJson(problems) });
}

/** Drops a null that stands for "left out" and the surplus of a long list, and makes a list of a lone item. */
function repair(root: unknown, issue: z.core.$ZodIssue): void {
  const at = (path: PropertyKey[]): unknown => path.reduce<unknown>((value, key) => Object(value)[key], root);
  const value = at(issue.path);
  const [parent, key] = [Object(at(issue.path.slice(0, -1))), issue.path.at(-1) ?? ''];
  if (value === null) Reflect.deleteProperty(parent, key);
  if (issue.code === 'invalid_type' && issue.expected === 'array' && typeof value === 'string') parent[key] = [value];
  if (issue.code === 'too_big' && Array.isArray(value)) value.splice(Number(issue.maximum));
}
