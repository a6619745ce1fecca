import { z } from 'zod';
import type { ServiceSettings } from '../src/runs/services.ts';
import { BACKEND_NAMES } from '../src/web/settings.ts';
import { readVariables } from './env-file.ts';
import { UsageError } from './usage.ts';

export interface Settings extends ServiceSettings {
  slack?: { botToken: string; appToken: string; apiUrl?: string };
  discord?: { token: string; apiUrl?: string };
  health?: { host: string; port: number };
}

type Environment = Record<string, string | undefined>;

const secret = z.string().regex(/^[!-~]+$/, 'has a space or a stray character in it. Copy it again');
const address = (example: string): z.ZodURL =>
  z.url({ protocol: /^https?$/, error: `is not a web address. Write it like ${example}` });
const list = z.string().transform((text) => text.split(/[\s,]+/).filter(Boolean));
const backend = z.enum(BACKEND_NAMES, {
  error: ({ input }) => `names "${input}", which is no search back end. Use some of: ${BACKEND_NAMES.join(', ')}`,
});
const host = z.string().refine((name) => !/[/*@]/.test(name) && URL.canParse(`http://${name}`), {
  error: ({ input }) => `names "${input}", which is no host. Write it like wiki.corp or 10.0.0.5:8080`,
});
const tokens = z.coerce
  .number('is not a number. Write it like 16384')
  .int('is not a whole number. Write it like 16384')
  .min(2048, 'is too small to hold a prompt. Give at least 2048');
const cap = z.coerce
  .number('is not a number. Write it like 100000')
  .int('is not a whole number. Write it like 100000')
  .positive('would allow nothing. Write it like 100000');
const team = z.string().regex(/^([TE][A-Z\d]+|\d+)$/, {
  error: ({ input }) =>
    `names "${input}", which is no id. A Slack workspace's starts with T, and a Discord server's is a number`,
});
const listener = z
  .string()
  .transform((text) => ({
    host: /^\[?(.+?)\]?:\d+$/.exec(text)?.[1] ?? '127.0.0.1',
    port: Number(text.split(':').at(-1)),
  }))
  .refine(
    ({ port }) => Number.isInteger(port) && port > 0 && port < 65_536,
    'is no port. Write it like 8080 or 0.0.0.0:8080',
  );

export const variables = z
  .object({
    GROQ_API_KEY: secret,
    GROQ_BASE_URL: address('https://api.groq.com'),
    LLM_BASE_URL: address('http://localhost:11434/v1'),
    LLM_API_KEY: secret,
    LLM_CONTEXT_TOKENS: tokens,
    FOOTNOTE_MODEL: z.string(),
    FOOTNOTE_FAST_MODEL: z.string(),
    SLACK_BOT_TOKEN: secret,
    SLACK_APP_TOKEN: secret,
    SLACK_API_URL: address('https://slack.com/api/'),
    DISCORD_TOKEN: secret,
    DISCORD_API_URL: address('https://discord.com/api'),
    FOOTNOTE_SEARCH: z.string().toLowerCase().pipe(list).pipe(z.array(backend)),
    SEARXNG_URL: address('http://localhost:8080'),
    TAVILY_API_KEY: secret,
    BRAVE_API_KEY: secret,
    EXA_API_KEY: secret,
    FOOTNOTE_HOME: z.string(),
    FOOTNOTE_ALLOW_HOSTS: list.pipe(z.array(host)),
    FOOTNOTE_TEAMS: list.pipe(z.array(team)),
    FOOTNOTE_RUN_TOKENS: cap,
    FOOTNOTE_PERSON_TOKENS: cap,
    FOOTNOTE_DAILY_TOKENS: cap,
    FOOTNOTE_HEALTH: listener,
    REDIS_URL: z.url({ protocol: /^rediss?$/, error: 'is not a Redis address. Write it like redis://localhost:6379' }),
  })
  .partial();

type Variables = z.infer<typeof variables>;

/** The environment, over `.env` in the working folder. */
export function loadSettings(overrides: Environment = {}): Settings {
  return settingsFrom({ ...readVariables(), ...filled(process.env), ...overrides });
}

export function settingsFrom(environment: Environment): Settings {
  const { data: env, error } = variables.safeParse(filled(environment));
  if (!env) throw new UsageError(`${String(error.issues[0]?.path[0])} ${error.issues[0]?.message}.`);
  return {
    home: env.FOOTNOTE_HOME,
    redisUrl: env.REDIS_URL,
    health: env.FOOTNOTE_HEALTH,
    teams: env.FOOTNOTE_TEAMS,
    caps: { run: env.FOOTNOTE_RUN_TOKENS, person: env.FOOTNOTE_PERSON_TOKENS, day: env.FOOTNOTE_DAILY_TOKENS },
    model: modelSettings(env),
    web: {
      backends: env.FOOTNOTE_SEARCH,
      searxngUrl: env.SEARXNG_URL,
      tavilyApiKey: env.TAVILY_API_KEY,
      braveApiKey: env.BRAVE_API_KEY,
      exaApiKey: env.EXA_API_KEY,
      allowHosts: env.FOOTNOTE_ALLOW_HOSTS,
    },
    slack:
      env.SLACK_BOT_TOKEN || env.SLACK_APP_TOKEN
        ? { botToken: env.SLACK_BOT_TOKEN ?? '', appToken: env.SLACK_APP_TOKEN ?? '', apiUrl: env.SLACK_API_URL }
        : undefined,
    discord: env.DISCORD_TOKEN ? { token: env.DISCORD_TOKEN, apiUrl: env.DISCORD_API_URL } : undefined,
  };
}

function modelSettings(env: Variables): Settings['model'] {
  if (env.LLM_BASE_URL && !env.FOOTNOTE_MODEL) {
    throw new UsageError('LLM_BASE_URL is set but FOOTNOTE_MODEL is not. Set it to a model that the server has.');
  }
  return {
    apiKey: env.GROQ_API_KEY,
    baseUrl: env.GROQ_BASE_URL,
    server: env.LLM_BASE_URL
      ? { url: env.LLM_BASE_URL, apiKey: env.LLM_API_KEY, contextTokens: env.LLM_CONTEXT_TOKENS }
      : undefined,
    model: env.FOOTNOTE_MODEL,
    fastModel: env.FOOTNOTE_FAST_MODEL,
  };
}

/** A setting that is left empty is not set. */
function filled(environment: Environment): Environment {
  const trimmed = Object.entries(environment).map(([name, value]) => [name, value?.trim()]);
  return Object.fromEntries(trimmed.filter(([, value]) => value));
}
