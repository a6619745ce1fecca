interface Labels {
  contents: string;
  calculated: string;
  unchecked: string;
}

type Words = [contents: string, calculated: string, unchecked: string];

const ENGLISH: Words = ['Contents', 'calculated', 'unchecked'];

const WORDS = new Map<string, Words>([
  ['de', ['Inhalt', 'berechnet', 'ungeprüft']],
  ['fr', ['Sommaire', 'calculé', 'non vérifié']],
  ['es', ['Índice', 'calculado', 'sin verificar']],
  ['it', ['Indice', 'calcolato', 'non verificato']],
  ['pt', ['Índice', 'calculado', 'não verificado']],
  ['nl', ['Inhoud', 'berekend', 'niet gecontroleerd']],
  ['pl', ['Spis treści', 'obliczone', 'niesprawdzone']],
  ['tr', ['İçindekiler', 'hesaplandı', 'denetlenmedi']],
  ['ru', ['Содержание', 'вычислено', 'не проверено']],
  ['uk', ['Зміст', 'обчислено', 'не перевірено']],
  ['el', ['Περιεχόμενα', 'υπολογίστηκε', 'δεν ελέγχθηκε']],
  ['ar', ['المحتويات', 'محسوب', 'لم يُتحقق منه']],
  ['he', ['תוכן העניינים', 'מחושב', 'לא נבדק']],
  ['hi', ['विषय-सूची', 'परिकलित', 'जाँचा नहीं गया']],
  ['ja', ['目次', '計算値', '未検証']],
  ['zh', ['目录', '计算得出', '未核查']],
  ['ko', ['목차', '계산값', '미검증']],
]);

export function labelsIn(language: string): Labels {
  const [contents, calculated, unchecked] = WORDS.get(language) ?? ENGLISH;
  return { contents, calculated, unchecked };
}
