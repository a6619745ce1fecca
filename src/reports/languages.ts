import { memoize } from '../evidence/memoize.ts';

/** The headings and labels that code, not the model, puts in a report. */
export interface Labels {
  sources: string;
  leftOut: string;
  contents: string;
  calculated: string;
  unchecked: string;
}

interface Language extends Labels {
  /** Letters or common words that give a question's language away when no model is there to tell. */
  sign: RegExp;
}

const words = (list: string): RegExp => new RegExp(`(?<!\\p{L})(?:${list.replaceAll(' ', '|')})(?!\\p{L})`, 'giu');

const ENGLISH: Language = {
  sources: 'Sources',
  leftOut: 'Left out: not confirmed by the sources',
  contents: 'Contents',
  calculated: 'calculated',
  unchecked: 'unchecked',
  sign: words(
    'the what how why which who when is are does do did was of and in for to a an on by with from at as that it has have were i am',
  ),
};

const LANGUAGES: Record<string, Language> = {
  en: ENGLISH,
  de: {
    sources: 'Quellen',
    leftOut: 'Ausgelassen: von den Quellen nicht bestätigt',
    contents: 'Inhalt',
    calculated: 'berechnet',
    unchecked: 'ungeprüft',
    sign: words(
      'de[rnms] die das wie was warum welche wer ist sind und von für sich in im am ein(?:e[rnms]?)? mit nach auf aus bei zu[mr]? durch wurden? nicht \\p{L}*[äß]\\p{L}*',
    ),
  },
  fr: {
    sources: 'Sources',
    leftOut: 'Écarté : non confirmé par les sources',
    contents: 'Sommaire',
    calculated: 'calculé',
    unchecked: 'non vérifié',
    sign: words('le la les des du de comment pourquoi quels? quelles? est sont et en une? aux? dans pour avec par sur'),
  },
  es: {
    sources: 'Fuentes',
    leftOut: 'Omitido: no confirmado por las fuentes',
    contents: 'Índice',
    calculated: 'calculado',
    unchecked: 'sin verificar',
    sign: words('el la los las de del cómo qué cuál cuáles cuántos es son y en una? por para con que se'),
  },
  it: {
    sources: 'Fonti',
    leftOut: 'Omesso: non confermato dalle fonti',
    contents: 'Indice',
    calculated: 'calcolato',
    unchecked: 'non verificato',
    sign: words('il la le gli di delle della come perché quale quali è sono che in una? per con nel del'),
  },
  pt: {
    sources: 'Fontes',
    leftOut: 'Omitido: não confirmado pelas fontes',
    contents: 'Índice',
    calculated: 'calculado',
    unchecked: 'não verificado',
    sign: words('o os as de do da como qual quais é são estão em na no uma? com para que foi'),
  },
  nl: {
    sources: 'Bronnen',
    leftOut: 'Weggelaten: niet bevestigd door de bronnen',
    contents: 'Inhoud',
    calculated: 'berekend',
    unchecked: 'niet gecontroleerd',
    sign: words('de het een hoe wat waarom welke is zijn van en in met voor op werd niet'),
  },
  pl: {
    sources: 'Źródła',
    leftOut: 'Pominięto: niepotwierdzone przez źródła',
    contents: 'Spis treści',
    calculated: 'obliczone',
    unchecked: 'niesprawdzone',
    sign: words('jak jaki jakie czy dlaczego ile jest są się w'),
  },
  tr: {
    sources: 'Kaynaklar',
    leftOut: 'Çıkarıldı: kaynaklarca doğrulanmadı',
    contents: 'İçindekiler',
    calculated: 'hesaplandı',
    unchecked: 'denetlenmedi',
    sign: words('nasıl nedir neden hangi kaç ne ve bir için'),
  },
  ru: {
    sources: 'Источники',
    leftOut: 'Исключено: не подтверждено источниками',
    contents: 'Содержание',
    calculated: 'вычислено',
    unchecked: 'не проверено',
    sign: /\p{sc=Cyrillic}/gu,
  },
  uk: {
    sources: 'Джерела',
    leftOut: 'Вилучено: не підтверджено джерелами',
    contents: 'Зміст',
    calculated: 'обчислено',
    unchecked: 'не перевірено',
    sign: /[ієїґ]/giu,
  },
  el: {
    sources: 'Πηγές',
    leftOut: 'Παραλείφθηκαν: δεν επιβεβαιώνονται από τις πηγές',
    contents: 'Περιεχόμενα',
    calculated: 'υπολογίστηκε',
    unchecked: 'δεν ελέγχθηκε',
    sign: /\p{sc=Greek}{2}/gu,
  },
  ar: {
    sources: 'المصادر',
    leftOut: 'مستبعد: لم تؤكده المصادر',
    contents: 'المحتويات',
    calculated: 'محسوب',
    unchecked: 'لم يُتحقق منه',
    sign: /\p{sc=Arabic}/gu,
  },
  he: {
    sources: 'מקורות',
    leftOut: 'הושמט: לא אושר במקורות',
    contents: 'תוכן העניינים',
    calculated: 'מחושב',
    unchecked: 'לא נבדק',
    sign: /\p{sc=Hebrew}/gu,
  },
  hi: {
    sources: 'स्रोत',
    leftOut: 'हटाया गया: स्रोतों से पुष्टि नहीं हुई',
    contents: 'विषय-सूची',
    calculated: 'परिकलित',
    unchecked: 'जाँचा नहीं गया',
    sign: /\p{sc=Devanagari}/gu,
  },
  ja: {
    sources: '出典',
    leftOut: '除外：出典で確認できなかった記述',
    contents: '目次',
    calculated: '計算値',
    unchecked: '未検証',
    sign: /[\p{sc=Hiragana}\p{sc=Katakana}]/gu,
  },
  zh: {
    sources: '来源',
    leftOut: '已删去：未获来源证实',
    contents: '目录',
    calculated: '计算得出',
    unchecked: '未核查',
    sign: /\p{sc=Han}/gu,
  },
  ko: {
    sources: '출처',
    leftOut: '제외됨: 출처에서 확인되지 않음',
    contents: '목차',
    calculated: '계산값',
    unchecked: '미검증',
    sign: /\p{sc=Hangul}/gu,
  },
};

/** Where two languages share a script, the letters that only one of them has settle it. */
const RELATIVES: Record<string, string> = { zh: 'ja', ru: 'uk' };

export function labelsIn(language: string): Labels {
  return LANGUAGES[language.toLowerCase().split('-')[0] ?? ''] ?? ENGLISH;
}

export function isSourcesHeading(heading: string): boolean {
  const name = heading
    .toLowerCase()
    .replace(/^\d+\.? |(?<=sources|references) (?:used|consulted|cited)$/g, '')
    .trim();
  return (
    /^(references|bibliography|citations|footnotes|works cited)$/.test(name) ||
    Object.values(LANGUAGES).some(({ sources }) => sources.toLowerCase() === name)
  );
}

/** A guess, good enough for a few labels. The writer goes by the question itself. */
export const guessLanguage = memoize((question) => {
  // MIT and LA are no German or French words.
  const text = question.replace(/\b[A-Z]{2,4}\b/g, '');
  const counts = new Map(Object.entries(LANGUAGES).map(([tag, { sign }]) => [tag, text.match(sign)?.length ?? 0]));
  const signs = (tag: string): number => counts.get(tag) ?? 0;
  const best = Object.keys(LANGUAGES).reduce((a, b) => (signs(b) > signs(a) ? b : a));
  const relative = RELATIVES[best];
  return relative && signs(relative) > 0 ? relative : best;
});
