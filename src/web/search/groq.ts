import { MINUTE } from '../../core/clock.ts';
import { FootnoteError } from '../../core/errors.ts';
import { type Model, ModelError } from '../../model/model.ts';
import { type Backend, SearchFailure } from './backend.ts';
import { withSite } from './text.ts';

/** Groq's own search. It goes through the model client, because it spends the same allowance as every other call. */
export function groq(model: Model | undefined): Backend {
  const searchWeb = model?.searchWeb;
  if (!searchWeb) {
    throw new FootnoteError(
      'FOOTNOTE_SEARCH names groq, but Groq is not the model server. Set GROQ_API_KEY and no LLM_BASE_URL, or take groq out.',
    );
  }
  return {
    name: 'groq',
    slow: true,
    async search(query, _ask, run) {
      const found = await searchWeb(withSite(query, 400), run).catch((error: unknown) => {
        throw error instanceof ModelError ? failureOf(error) : error;
      });
      return found.map((hit) => ({ ...hit, excerpt: hit.content }));
    },
  };
}

function failureOf({ reason, message }: ModelError): SearchFailure {
  if (reason === 'settings') return new SearchFailure('settings', message, 10 * MINUTE);
  if (reason === 'quota') return new SearchFailure('blocked', message, MINUTE);
  return new SearchFailure('faulty', reason === 'bad-output' ? 'the model ran no search' : message);
}
