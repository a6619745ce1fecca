import { MINUTE } from '../../src/core/clock.ts';
import { type ModelSettings, serverOf } from '../../src/model/create-model.ts';
import { explain } from '../../src/model/explain.ts';
import { Failure, type FailureKind } from '../../src/model/failure.ts';
import { send } from '../../src/model/transport.ts';
import { type Finding, fault, gravest, note, off, ok } from './check.ts';

/** A server says these only once it has accepted the key and the model. */
const ADMITTED: FailureKind[] = ['minute-limit', 'unsupported', 'bad-output', 'out-of-tokens'];

/** Asks each model for one token. A list of models would not show a spent account, or a model that the key may not use. */
export async function checkModel(settings: ModelSettings = {}, signal: AbortSignal): Promise<Finding> {
  if (!settings.server && !settings.apiKey) return off('No GROQ_API_KEY, so answers are quotes only.');
  const { endpoint, names, ids: byRole } = serverOf({ ...settings, stallMs: MINUTE });
  const ids = [...new Set(Object.values(byRole))];
  const works = ok(`${names.server} answers with ${ids.join(' and ')}.`);

  async function tryModel(id: string): Promise<Finding> {
    const body = { model: id, messages: [{ role: 'user', content: 'Hi' }], max_tokens: 1, stream: false };
    try {
      await send(endpoint, body, { signal, onHeaders: async () => {}, onText: () => {} });
      return works;
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      if (ADMITTED.includes(error.kind)) return works;
      const setting = id === byRole.main ? 'FOOTNOTE_MODEL' : 'FOOTNOTE_FAST_MODEL';
      return (error.kind === 'day-limit' ? note : fault)(explain(error, names, { id, setting }).message);
    }
  }
  return gravest(await Promise.all(ids.map(tryModel)));
}
