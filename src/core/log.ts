import { FootnoteError } from './errors.ts';

type Write = (fields: object, message: string) => void;

/** The part of pino that Footnote uses. Fields never hold a key, or anything that a person or a model wrote. */
export interface Log {
  info: Write;
  warn: Write;
  error: Write;
}

/** What may be logged of an error: its kind and where it was thrown. Its message may quote a key or someone's words. */
export function faultOf(error: unknown): object {
  if (!(error instanceof Error)) return { fault: typeof error };
  const frames = error.stack?.split('\n').filter((line) => /^ {4}at /.test(line));
  const code = 'code' in error ? error.code : undefined;
  return {
    fault: error.name,
    code,
    at: error instanceof FootnoteError ? undefined : frames?.map((line) => line.trim()),
  };
}
