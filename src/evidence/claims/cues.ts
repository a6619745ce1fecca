const set = (words: string): Set<string> => new Set(words.split(' '));

export const NEGATIONS = set(
  'not no never nicht nie niemals kein keine keinen keinem keiner keines ne pas jamais nunca não non niet geen ' +
    'не нет никогда لا لم لن ليس ليست değil नहीं không δεν nu 不 没 沒 未 非',
);

/** Words that set a nearby sentence up as wrong. */
export const DENIAL =
  /\b(?:myths?|misconceptions?|false|untrue|not true|wrong|incorrect|hoax|debunk|fake|rumou?r|lies|fiction|mythos|mythen|irrt[uü]m|falsch|mythe|faux|mito|falso)|миф|неправда|谣言|误区|خرافة/i;

const HEDGE_OR_SOURCE =
  /\b(?:(?:not?|never|nor|but|if|unless|only|except|though|although|may|might|could|would)\b|perhaps|possibl|probabl|likely|unlikely|alleg|suppos|claim|sa(?:id|ys?)\b|according|report|believ|suggest|argu|wrote|told|den[iy]|disput|doubt|refut|retract|reject)|n't\b/i;

/** Whether these words, dropped from a sentence, may have negated, hedged or attributed the rest. */
export function qualifies(dropped: string): boolean {
  return HEDGE_OR_SOURCE.test(dropped) || DENIAL.test(dropped);
}
