import { type ParseArgsConfig, parseArgs } from 'node:util';
import { FootnoteError } from '../src/core/errors.ts';

export const USAGE = `Footnote: research with footnotes you can check.

Usage
  footnote                      Connect to Slack and Discord, or with no tokens, chat here
  footnote research QUESTION    Research once: steps go to stderr, the report to stdout
  footnote chat                 Talk to the agent
  footnote setup                Get the keys and tokens, step by step, and save them in .env
  footnote doctor               Check the set-up, and name the fix for each fault
  footnote trace RUN            Write a page that shows how a run went (--out FILE)
  footnote manifest             Print the Slack app manifest
  footnote worker               Take runs from Redis
  footnote copy-to-redis        Copy the database into Redis

Options for research
  --depth quick|standard|deep   A short answer, a report (the default), or a long report
  --rounds N                    Rounds of searching
  --site HOST                   Search only this site
  --since WHEN                  Nothing older than 2026, 2026-03-15 or 30d
  --context PATH                Also read this file or folder (repeatable)
  --no-web                      Read only the --context files
  --format md|pdf|docx|html     By default, the ending of --out, or md
  --out FILE                    Write the report here
  --json                        Print the report, sources, claims and usage as JSON

Options for chat
  -p PROMPT                     Take one turn and leave
  --context PATH                Put this file or folder in the workspace (repeatable)
  --model ID                    Use this model
  --no-boot                     Leave out boot.md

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
