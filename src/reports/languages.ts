/** The headings that code, not the model, puts in a report. */
export interface Headings {
  sources: string;
  leftOut: string;
}

interface Language extends Headings {
  /** Letters or common words that give a question's language away when no model is there to tell. */
  sign: RegExp;
}

const words = (list: string): RegExp => new RegExp(`(?<!\\p{L})(?:${list.replaceAll(' ', '|')})(?!\\p{L})`, 'giu');

const ENGLISH: Language = {
  sources: 'Sources',
  leftOut: 'Left out: not confirmed by the sources',
  sign: words('the what how why which who when is are does do did was of and in for to a'),
};

const LANGUAGES: Record<string, Language> = {
  en: ENGLISH,
  de: {
    sources: 'Quellen',
    leftOut: 'Ausgelassen: von den Quellen nicht bestätigt',
    sign: words('der die das wie was warum welche wer ist sind und von für sich in'),
  },
  fr: {
    sources: 'Sources',
    leftOut: 'Écarté : non confirmé par les sources',
    sign: words('le la les des du de comment pourquoi quels? quelles? est sont et en'),
  },
  es: {
    sources: 'Fuentes',
    leftOut: 'Omitido: no confirmado por las fuentes',
    sign: words('el la los las de del cómo qué cuál cuáles cuántos es son y en'),
  },
  it: {
    sources: 'Fonti',
    leftOut: 'Omesso: non confermato dalle fonti',
    sign: words('il la le gli di delle della come perché quale quali è sono che in'),
  },
  pt: {
    sources: 'Fontes',
    leftOut: 'Omitido: não confirmado pelas fontes',
    sign: words('o os as de do da como qual quais é são estão em na no'),
  },
  nl: {
    sources: 'Bronnen',
    leftOut: 'Weggelaten: niet bevestigd door de bronnen',
    sign: words('de het een hoe wat waarom welke is zijn van en in'),
  },
  pl: {
    sources: 'Źródła',
    leftOut: 'Pominięto: niepotwierdzone przez źródła',
    sign: words('jak jaki jakie czy dlaczego ile jest są się w'),
  },
  tr: {
    sources: 'Kaynaklar',
    leftOut: 'Çıkarıldı: kaynaklarca doğrulanmadı',
    sign: words('nasıl nedir neden hangi kaç ne ve bir için'),
  },
  ru: { sources: 'Источники', leftOut: 'Исключено: не подтверждено источниками', sign: /\p{sc=Cyrillic}/gu },
  uk: { sources: 'Джерела', leftOut: 'Вилучено: не підтверджено джерелами', sign: /[ієїґ]/giu },
  el: { sources: 'Πηγές', leftOut: 'Παραλείφθηκαν: δεν επιβεβαιώνονται από τις πηγές', sign: /\p{sc=Greek}{2}/gu },
  ar: { sources: 'المصادر', leftOut: 'مستبعد: لم تؤكده المصادر', sign: /\p{sc=Arabic}/gu },
  he: { sources: 'מקורות', leftOut: 'הושמט: לא אושר במקורות', sign: /\p{sc=Hebrew}/gu },
  hi: { sources: 'स्रोत', leftOut: 'हटाया गया: स्रोतों से पुष्टि नहीं हुई', sign: /\p{sc=Devanagari}/gu },
  ja: { sources: '出典', leftOut: '除外：出典で確認できなかった記述', sign: /[\p{sc=Hiragana}\p{sc=Katakana}]/gu },
  zh: { sources: '来源', leftOut: '已删去：未获来源证实', sign: /\p{sc=Han}/gu },
  ko: { sources: '출처', leftOut: '제외됨: 출처에서 확인되지 않음', sign: /\p{sc=Hangul}/gu },
};

/** Where two languages share a script, the letters that only one of them has settle it. */
const RELATIVES: Record<string, string> = { zh: 'ja', ru: 'uk' };

export function headingsIn(language: string): Headings {
  return LANGUAGES[language.toLowerCase().split('-')[0] ?? ''] ?? ENGLISH;
}

export function isSourcesHeading(heading: string): boolean {
  const name = heading.replace(/[:：]\s*$/, '').toLowerCase();
  return (
    /^(references|bibliography|citations|footnotes|works cited)$/.test(name) ||
    Object.values(LANGUAGES).some(({ sources }) => sources.toLowerCase() === name)
  );
}

/** A guess, good enough for two headings. The writer goes by the question itself. */
export function guessLanguage(question: string): string {
  const signs = (tag: string): number => question.match((LANGUAGES[tag] ?? ENGLISH).sign)?.length ?? 0;
  const best = Object.keys(LANGUAGES).reduce((a, b) => (signs(b) > signs(a) ? b : a));
  const relative = RELATIVES[best];
  return relative && signs(relative) > 0 ? relative : best;
}
