// The library reads no environment variables, so a program passes on the ones that it wants.
import type { FootnoteOptions } from 'footnote-bot';

const { env } = process;

export const settings: FootnoteOptions = {
  home: env.FOOTNOTE_HOME,
  model: { apiKey: env.GROQ_API_KEY, baseUrl: env.GROQ_BASE_URL },
  web: {
    backends: env.SEARXNG_URL ? ['searxng'] : undefined,
    searxngUrl: env.SEARXNG_URL,
    allowHosts: env.FOOTNOTE_ALLOW_HOSTS?.split(','),
  },
};
