/** What set-up asks for: its name in a sentence, and the look by which it is known. */
export const SECRETS = {
  GROQ_API_KEY: { label: 'Groq key', look: /^gsk_/ },
  TAVILY_API_KEY: { label: 'Tavily key', look: /^tvly-/ },
  BRAVE_API_KEY: { label: 'Brave key', look: /^BSA/ },
  EXA_API_KEY: { label: 'Exa key', look: /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/ },
  SEARXNG_URL: { label: 'SearXNG address', look: /^https?:\/\// },
  SLACK_APP_TOKEN: { label: 'Slack app-level token (xapp-…)', look: /^xapp-/ },
  SLACK_BOT_TOKEN: { label: 'Slack bot token (xoxb-…)', look: /^xoxb-/ },
  DISCORD_TOKEN: { label: 'Discord token', look: /^[\w-]{23,}\.[\w-]{6,7}\.[\w-]{27,}$/ },
};

export type Secret = keyof typeof SECRETS;

export const SECRET_NAMES = Object.keys(SECRETS) as Secret[];

/** The value without what was copied along with it, and which secret it is, if its look or a `NAME=` tells. */
export function readPasted(line: string): { value: string; name?: Secret } {
  const unwrap = (text: string): string => text.replace(/^[\s"'`‘’“”<]+|[\s"'`‘’“”>,;]+$/g, '');
  const bare = unwrap(line.replace(/\p{Cf}/gu, ''));
  const [, prefix, rest = bare] = /^(?:export\s+)?([A-Z]+(?:_[A-Z]+)+)\s*[=:](.*)/.exec(bare) ?? [];
  const value = unwrap(rest).replace(/^(Bot|Bearer)\s+/, '');
  const name = SECRET_NAMES.find((name) => SECRETS[name].look.test(value));
  return { value, name: name ?? SECRET_NAMES.find((name) => name === prefix) };
}
