/** Each line is a verb or noun, then its forms that no suffix rule finds. */
const IRREGULAR = new Map(
  (
    'become became,begin began begun,break broke broken,bring brought,build built,buy bought,catch caught,child children,' +
    'choose chose chosen,come came,die died dies dying death,draw drew drawn,drive drove driven,eat ate eaten,' +
    'fall fell fallen,feel felt,fight fought,fly flew flown,get got gotten,give gave given,go went gone goes going,' +
    'grow grew grown,hear heard,hold held,keep kept,know knew known,lead led,leave left,lose lost,make made,' +
    'man men,mean meant,meet met,pay paid,rise rose risen,run ran,say said,see saw seen,sell sold,send sent,' +
    'sing sang sung,speak spoke spoken,spend spent,take took taken,teach taught,tell told,think thought,' +
    'use used uses using,win won,woman women,write wrote written,born birth'
  )
    .split(',')
    .map((line) => line.split(' '))
    .flatMap(([base = '', ...forms]) => forms.map((form) => [form, base])),
);

const ENGLISH_ENDING = /(?<=..([bgmnprt]))\1(?:ings?|ed)$|(?<=...)(?:ings?|ed|es|e|(?<![su])s)$/;
const RUSSIAN_ENDING = /(?<=...)(?:[иыая]ми|[ое]го|[ое]му|[иы][ехми]|[ая][яхм]|[ое][евмию]|[ую]ю|и[яю]|[аеиоуыьюя])$/;
const ARABIC_ARTICLE = /^(?:[وف]?[بك]?ال|و?لل|و(?=...))(?=..)/;
const ARABIC_ENDING = /(?<=...)(?:ها|ان|ات|ون|ين|يه|ه|ي)$/;

/** A folded word without its commonest inflections. Runs of letters catch what these light rules miss. */
export function stem(word: string): string {
  const letter = word.charCodeAt(0);
  if (letter < 0x400) return stemEnglish(IRREGULAR.get(word) ?? word);
  if (letter < 0x600) return word.replace(RUSSIAN_ENDING, '');
  return word
    .replace(/[\u064b-\u0652ـ]/g, '')
    .replace(/[أإآ]/g, 'ا')
    .replaceAll('ة', 'ه')
    .replaceAll('ى', 'ي')
    .replace(ARABIC_ARTICLE, '')
    .replace(ARABIC_ENDING, '');
}

function stemEnglish(word: string): string {
  if (word.length < 4 || !'sdgey'.includes(word.charAt(word.length - 1))) return word;
  if (/..(?:ie[sd]|y)$/.test(word)) return word.replace(/(?:ie[sd]|y)$/, 'i');
  const ending = word.search(ENGLISH_ENDING);
  return ending < 0 ? word : word.slice(0, ending);
}
