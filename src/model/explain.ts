import { MINUTE } from '../core/clock.ts';
import type { Failure } from './failure.ts';
import { ModelError } from './model.ts';

/** How messages name the server and its settings. */
export interface Names {
  server: string;
  key: string;
  url: string;
  keyCure: string;
  modelCure: string;
  sizeCure: string;
  reachCure: string;
}

export const GROQ_NAMES: Names = {
  server: 'Groq',
  key: 'GROQ_API_KEY',
  url: 'GROQ_BASE_URL, which takes no /openai/v1',
  keyCure: 'Copy a key from https://console.groq.com/keys.',
  modelCure: 'one from https://console.groq.com/docs/models',
  sizeCure: 'Send less text, or use a paid Groq key.',
  reachCure: 'Check the network connection, and GROQ_BASE_URL if it is set.',
};

export const SERVER_NAMES: Names = {
  server: 'The model server',
  key: 'LLM_API_KEY',
  url: 'LLM_BASE_URL, which usually ends in /v1',
  keyCure: 'Set it to a key that the server accepts.',
  modelCure: 'a model that the server has',
  sizeCure: 'Send less text, or give the server a larger context and set LLM_CONTEXT_TOKENS to match.',
  reachCure: 'Check that it is running at LLM_BASE_URL.',
};

/** The last failure of a call, in words for the person who can mend it. */
export function explain({ kind, details }: Failure, names: Names, model: { id: string; setting: string }): ModelError {
  const { server } = names;
  const { id, setting } = model;
  switch (kind) {
    case 'wrong-key':
      return new ModelError('settings', `${server} does not accept ${names.key}. ${names.keyCure}`);
    case 'wrong-model':
      return new ModelError(
        'settings',
        `${server} does not offer the model ${id}. Set ${setting} to ${names.modelCure}.`,
      );
    case 'wrong-url':
      return new ModelError('settings', `No chat API answers at that address. Check ${names.url}.`);
    case 'forbidden':
      return new ModelError(
        'settings',
        `${server} denied access. Check what ${names.key} may use, and any VPN or proxy.`,
      );
    case 'spend-limit':
      return new ModelError(
        'settings',
        `The account of ${names.key} has reached its spending limit. Raise it under billing.`,
      );
    case 'unsupported':
    case 'rejected':
      return new ModelError('settings', `${server} rejected a request to ${id}. Set ${setting} to another chat model.`);
    case 'too-large':
      return new ModelError('too-large', `The request is too large for ${id}. ${names.sizeCure}`);
    case 'minute-limit':
      return new ModelError('quota', `${server} keeps reporting a rate limit. Try again in a few minutes.`);
    case 'day-limit': {
      const minutes = Math.ceil((details.retryAfter ?? MINUTE) / MINUTE);
      return new ModelError(
        'quota',
        `${server}'s daily allowance is used up. Try again in ${minutes} min, or use a paid key.`,
      );
    }
    case 'unreachable':
      return new ModelError('outage', `${server} can't be reached. ${names.reachCure}`);
    case 'outage':
    case 'stalled':
      return new ModelError('outage', `${server} is not answering properly. Try again in a few minutes.`);
    case 'bad-tool-call':
    case 'bad-output':
    case 'out-of-tokens':
      return new ModelError(
        'bad-output',
        `The model gave no usable answer. Try again, or set ${setting} to a stronger one.`,
      );
  }
}
