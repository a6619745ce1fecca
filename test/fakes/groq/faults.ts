import { badGeneration, invalid, limitReached, type Refusal, tooLarge } from './wire.ts';

const serverError = (status: number, message: string, code?: string): Refusal => ({
  status,
  error: { message, type: 'internal_server_error', code },
});

/** Errors that come in place of an answer, for a request of `tokens` in all. */
export const errors = {
  'too-large': (model: string, tokens: number) => tooLarge(model, 'TPM', 8000, Math.max(8800, tokens)),
  'body-too-large': () => invalid('Request Entity Too Large', 'request_too_large', 413),
  /** Asks for a wait of 15 seconds. */
  'minute-limit': (model: string) => limitReached(model, 'TPM', 8000, 7000, 3000),
  'day-limit': (model: string, tokens: number) => limitReached(model, 'TPD', 200_000, 200_000, tokens),
  'over-capacity': (model: string) => serverError(503, `${model} is currently over capacity.`),
  'flex-capacity': () => serverError(498, 'Flex tier capacity exceeded.', 'capacity_exceeded'),
  'server-error': () => serverError(500, 'Internal Server Error'),
  unprocessable: () => invalid('The request could not be processed.', undefined, 422),
  forbidden: () => invalid('Forbidden', undefined, 403),
  'spend-limit': () => invalid('Organization org_01secret has reached its spend limit.', 'blocked_api_access'),
  'output-parse-failed': () => badGeneration('output_parse_failed', 'Parsing failed.', 'We need to think'),
  'json-validate-failed': () =>
    badGeneration(
      'json_validate_failed',
      'Failed to generate JSON.',
      'max completion tokens reached before generating a valid document',
    ),
};

/**
 * Ways in which an admitted request goes wrong. Halfway through the answer, `stall` goes silent, `broken-stream` drops
 * the connection, `unfinished-stream` ends the body and `early-stop` sends `x_groq.error`. `lost-response` sends nothing.
 */
export type Mishap = 'stall' | 'broken-stream' | 'unfinished-stream' | 'early-stop' | 'lost-response';

export type Fault = keyof typeof errors | Mishap;

export const isError = (fault?: Fault): fault is keyof typeof errors => fault !== undefined && fault in errors;
