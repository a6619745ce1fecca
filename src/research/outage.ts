import { ModelError } from '../model/model.ts';

export const NO_MODEL = 'No model is set up. Set GROQ_API_KEY (free at console.groq.com/keys) for a written report.';

export type Attempt<T> = { value: T; failure?: undefined } | { value?: undefined; failure: ModelError };

/** A wrong setting has to be mended, so it ends the run. Any other trouble with the model is something to go on without. */
export async function attempt<T>(work: Promise<T>): Promise<Attempt<T>> {
  try {
    return { value: await work };
  } catch (error) {
    if (error instanceof ModelError && error.reason !== 'settings') return { failure: error };
    throw error;
  }
}

/** Why no model can be asked again in this run, if that is what the failure means. */
export function outageOf(failure: ModelError): string | undefined {
  return failure.reason === 'quota' || failure.reason === 'outage' ? failure.message : undefined;
}
