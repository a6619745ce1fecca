export const NEGATIONS = new Set(
  (
    'not no never nicht nie niemals kein keine keinen keinem keiner keines ne pas jamais nunca não non niet geen ' +
    'не нет никогда لا لم لن ليس ليست değil नहीं không δεν 不 没 沒 未 非'
  ).split(' '),
);

/** Words that set a nearby sentence up as wrong. */
export const DENIAL =
  /\b(?:myths?\b|misconception|false\b|untrue|not true|wrong\b|incorrect|hoax|debunk|fake\b|rumou?r|mythos|mythe|irrt[uü]m|falsch\b|faux|mito\b|falso)|миф|неправда|谣言|误区|噂|誤り|デマ|خرافة/i;

const ATTRIBUTION =
  /\b(?:alleg|suppos|claim|sa(?:id|ys?)\b|according|reported|believ|th(?:ink|ought)|suggest|argu|insist|wrote|told|warn|fear|den[iy]|disput|doubt|refut|retract|laut\b|zufolge|angeblich|behaupt|sagte|selon|según)|якобы|утвержда|по словам|据|称/i;

const HEDGE =
  /\b(?:nor|nobody|none|if|whether|unless|only|except|may|might|could|would|perhaps|possibl[ey]|probably|likely|unlikely|unclear|nur|wenn|falls|ob|vielleicht|si)\b|n't\b|только|если|возможно|可能|如果/i;

/**
 * Whether words dropped from a sentence may have negated, hedged or attributed the rest. An attribution reaches across
 * a whole sentence, a negation or a hedge only from the nearest clause.
 */
export function qualifies(dropped: string, nearest = dropped): boolean {
  const words = nearest.toLowerCase().match(/[\u4e00-\u9fff]|[\p{L}\p{M}]+/gu) ?? [];
  return (
    DENIAL.test(dropped) ||
    ATTRIBUTION.test(dropped) ||
    HEDGE.test(nearest) ||
    words.some((word) => NEGATIONS.has(word))
  );
}
