/**
 * Something that happens only when the asker presses its button, which code puts under the answer.
 * A page or a colleague can talk a model into calling a tool, but cannot press a button for the asker.
 */
export interface Offer<Input = unknown> {
  /** On the button. */
  label: string;
  /** Exactly what a press will do, to follow "Press it to". It is shown under the answer, whatever the model writes. */
  words?: string;
  /** The name of its handler in `commands/offers.ts`. */
  action: string;
  /** For the handler. It is saved, so it must be JSON. */
  input: Input;
}

/** A message holds only so many buttons, and a reader checks only so many. */
const MOST_OFFERS = 5;

/** What a tool returns in place of acting, when its context is `exposed`. */
export function awaitClick(...offers: Offer[]): { text: string; offers: Offer[] } {
  return {
    text: 'Not done yet: the asker must press a button under your answer. Say so, and do not call this again.',
    offers,
  };
}

/** Each once, and with labels that tell them apart. */
export function arrange(offers: Offer[]): Offer[] {
  const distinct = [...new Map(offers.map((offer) => [JSON.stringify(offer), offer])).values()];
  // Those that were asked for come before those that are merely convenient.
  const shown = distinct.sort((a, b) => Number(!a.words) - Number(!b.words)).slice(0, MOST_OFFERS);
  return shown.map((offer) => {
    const namesakes = shown.filter(({ label }) => label === offer.label);
    return namesakes.length > 1 ? { ...offer, label: `${offer.label} (${namesakes.indexOf(offer) + 1})` } : offer;
  });
}

export function offerNotes(offers: Offer[]): string[] {
  return offers.flatMap(({ label, words }) => (words ? [`Press “${label}” to ${words}`] : []));
}
