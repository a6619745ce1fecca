/**
 * A failure whose message names the cause and the cure, and is safe to show to anyone.
 * The message of any other error may hold a key or a provider's raw words, so it reaches no chat and no log.
 */
export class FootnoteError extends Error {
  override name = 'FootnoteError';
}
