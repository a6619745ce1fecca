/** Each list counts up from zero. Forms of one number are joined by `/`; `_` skips a word with a commoner meaning. */
const COUNTING = [
  'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen ' +
    'eighteen nineteen',
  '_ first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth ' +
    'fifteenth sixteenth seventeenth eighteenth nineteenth twentieth',
  '_ eins/einund zwei drei vier fünf sechs sieben acht neun zehn elf zwölf _ _ _ sechzehn siebzehn',
  '_ _ deux trois quatre cinq _ _ huit neuf dix onze douze treize quatorze quinze',
  '_ _ dos tres cuatro cinco seis siete ocho nueve diez',
  '_ один/одна два/две/двух три/трёх/трех четыре/четырёх/четырех пять/пяти шесть/шести семь/семи восемь/восьми ' +
    'девять/девяти десять/десяти',
  '零/〇 一 二/两/兩 三 四 五 六 七 八 九',
];
const TENS = [
  '_ _ twenty thirty forty fifty sixty seventy eighty ninety',
  '_ _ zwanzig dreißig vierzig fünfzig sechzig siebzig achtzig neunzig',
  '_ _ vingt trente quarante cinquante soixante _ quatre-vingt/quatre-vingts',
  '_ _ veinte treinta cuarenta cincuenta sesenta setenta ochenta noventa',
];
const SCALE_NAMES: [number, string][] = [
  [10, '十'],
  [12, 'dozen dutzend'],
  [1e2, 'hundred hundert 百'],
  [1e3, 'thousand tausend tsd mille mil mila duizend тыс тысяча тысячи тысяч ألف آلاف हज़ार हजार 千 천'],
  [1e4, '万 萬 만'],
  [1e5, 'lakh lakhs lac लाख'],
  [1e6, 'million millions millionen mio mn mln millón millones milhão milhões milione milioni miljoen milyon'],
  [1e6, 'млн миллион миллиона миллионов مليون ملايين triệu'],
  [1e7, 'crore crores cr करोड़'],
  [1e8, '亿 億 억'],
  [1e9, 'billion billions bn bln milliarde milliarden mrd milliard milliards md mds miliardo miliardi miljard milyar'],
  [1e9, 'bilhão bilhões млрд миллиард миллиарда миллиардов مليار مليارات tỷ'],
  [1e12, 'trillion tn trn billionen bio billón billones трлн триллион триллиона триллионов تريليون 兆'],
];

function counted(lists: string[], step: number): [string, number][] {
  return lists
    .flatMap((list) =>
      list.split(' ').flatMap((forms, at) => forms.split('/').map((form): [string, number] => [form, at * step])),
    )
    .filter(([form]) => form !== '_');
}

export const NUMBER_WORDS = new Map([...counted(COUNTING, 1), ...counted(TENS, 10)]);
export const SCALES = new Map(
  SCALE_NAMES.flatMap(([scale, names]) => names.split(' ').map((name) => [name.normalize('NFC'), scale] as const)),
);

/** A scale multiplies all the smaller parts before it, which reads "two hundred million" and 1亿2千万 alike. */
export function compose(lead: number | undefined, words: string[]): number {
  const parts = lead === undefined ? [] : [lead];
  for (const word of words) {
    const scale = SCALES.get(word);
    if (scale === undefined) {
      parts.push(NUMBER_WORDS.get(word) ?? Number(word));
      continue;
    }
    const smaller = parts.splice(Math.min(parts.findLastIndex((part) => part > scale) + 1, parts.length - 1));
    parts.push((smaller.length > 0 ? sum(smaller) : 1) * scale);
  }
  return sum(parts);
}

export function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** A pattern for any of the words, longest first. */
export function anyOf(words: Iterable<string>): string {
  const escaped = [...words].sort((a, b) => b.length - a.length).map((word) => word.replace(/[.$]/g, '\\$&'));
  return `(?:${escaped.join('|')})`;
}

const MONTH_NAMES = [
  'january/jan february/feb march/mar april/apr may june/jun july/jul august/aug september/sep/sept october/oct ' +
    'november/nov december/dec',
  'januar/jänner februar märz _ mai juni juli _ _ oktober/okt _ dezember/dez',
  'janvier février mars avril _ juin juillet août septembre octobre novembre décembre',
  'enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre',
  'gennaio/janeiro febbraio/fevereiro março aprile maggio/maio giugno/junho luglio/julho _ settembre/setembro ' +
    'ottobre/outubro novembro dicembre/dezembro',
  'января/январе февраля/феврале марта/марте апреля/апреле мая/мае июня/июне июля/июле августа/августе ' +
    'сентября/сентябре октября/октябре ноября/ноябре декабря/декабре',
  'يناير فبراير مارس أبريل مايو يونيو يوليو أغسطس سبتمبر أكتوبر نوفمبر ديسمبر',
];

export const MONTHS = new Map(counted(MONTH_NAMES, 1).map(([name, at]) => [name, at + 1]));
