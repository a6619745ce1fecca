import { type ParseArgsConfig, parseArgs } from 'node:util';
import { FootnoteError } from '../src/core/errors.ts';

export const USAGE = `Footnote: research with footnotes you can check.

Usage
  footnote                      Connect to Slack and Discord, whichever has tokens
  footnote research QUESTION    Research once: steps go to stderr, the report to stdout
  footnote manifest             Print the Slack app manifest

Options for research
  --depth quick|standard        A short answer, or a report (the default)
  --site HOST                   Search only this site
  --since WHEN                  Nothing older than 2026, 2026-03-15 or 30d
  --context PATH                Also read this file or folder (repeatable)
  --no-web                      Read only the --context files
  --format md                   The report's format
  --out FILE                    Write the report here
  --json                        Print the report, sources, claims and usage as JSON

Settings come from the environment and from .env; .env.example lists them all.
Without GROQ_API_KEY, the report is a brief of quotes.

Exit codes: 0 done, 1 the run failed, 2 wrong arguments or settings, 130 interrupted.`;

/** The command line or the settings are wrong, so nothing was tried. */
export class UsageError extends FootnoteError {}

/** Runs the checks that come before any work, so that their failures exit as wrong usage. */
export async function beforeWork<T>(check: () => T | Promise<T>): Promise<T> {
  try {
    return await check();
  } catch (error) {
    throw error instanceof FootnoteError ? new UsageError(error.message) : error;
  }
}

export function parseArguments<T extends ParseArgsConfig>(config: T): ReturnType<typeof parseArgs<T>> {
  try {
    return parseArgs(config);
  } catch (error) {
    const [cause] = (error as Error).message.split(/\.\s/);
    throw new UsageError(`${cause}. See footnote --help.`);
  }
}
