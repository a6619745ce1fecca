import { readFile } from 'node:fs/promises';
import { parse } from 'dotenv';
import { describe, expect, it } from 'vitest';
import { settingsFrom, variables } from '../../cli/settings.ts';

describe('settings', () => {
  it('are all in .env.example, which sets nothing as it stands', async () => {
    const example = parse(await readFile('.env.example'));
    expect(Object.keys(example).sort()).toEqual(Object.keys(variables.shape).sort());
    expect(settingsFrom(example)).toEqual(settingsFrom({}));
  });

  it.each([
    [{ GROQ_API_KEY: 'gsk_ab cd' }, /^GROQ_API_KEY has a space/],
    [{ SEARXNG_URL: 'localhost:8080' }, /^SEARXNG_URL is not a web address/],
    [{ LLM_BASE_URL: 'http://localhost:11434/v1' }, /FOOTNOTE_MODEL is not/],
    [{ LLM_CONTEXT_TOKENS: '16k' }, /^LLM_CONTEXT_TOKENS is not a number/],
    [{ FOOTNOTE_ALLOW_HOSTS: 'a.corp, https://wiki.corp/' }, /"https:\/\/wiki.corp\/", which is no host/],
    [{ REDIS_URL: 'localhost:6379' }, /^REDIS_URL is not a Redis address/],
    [{ FOOTNOTE_HEALTH: 'yes' }, /^FOOTNOTE_HEALTH is no port/],
  ])('names the fault in %j', (env, cause) => {
    expect(() => settingsFrom(env)).toThrow(cause);
  });

  it('forgives spaces and capitals in a list', () => {
    expect(settingsFrom({ FOOTNOTE_SEARCH: ' SearXNG, tavily ' }).web.backends).toEqual(['searxng', 'tavily']);
  });
});
