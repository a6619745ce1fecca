const anyOf = (words: string): RegExp => new RegExp(`(?<!\\p{L})(?:${words.replace(/\s+/g, '|')})(?!\\p{L})`, 'iu');

export const TOTAL = anyOf(
  'totale?s? totaal sum overall gesamt insgesamt summe razem toplam итого всего разом σύνολο المجموع الإجمالي 合计 总计 合計 합계',
);
/** Rows under such a heading are things of one kind, so a column of bare numbers measures one thing. */
export const THINGS =
  anyOf(`country countries region state province city market company firm vendor maker manufacturer brand
  provider product model sector team party school university land stadt unternehmen hersteller pays ville entreprise
  país ciudad empresa paese kraj ülke страна город компания країна χώρα الدولة البلد 国家 城市 公司 国 국가`);
/** Rows under such a heading each measure something else. */
export const MEASURES =
  anyOf(`metrics? measures? indicators? features? specs? specifications? parameters? attributes? aspects?
  criteri(?:a|on) statistics? figures? kennzahl merkmal indicateur indicador indicatore показатель المؤشر 指标 指標 項目`);
/** A column that says what the figures beside it are in. */
export const BASIS = anyOf(
  'units?$ currency basis per$ period billing billed einheit währung unité devise unidad moneda единица валюта 单位 単位',
);
/** Numbers that name or order, and measure nothing. */
export const NAMING = anyOf(
  '# no\\. id rank ranking position place version code zip ^year$ founded released sources? ref rang platz',
);
export const PERIOD = /(?<![\d,.])(?:19|20)\d\d(?![\d,.]\d|\d)/;

const PART_OF_YEAR = anyOf(`q h fy t jan(?:uary)? feb(?:ruary)? mar(?:ch)? apr(?:il)? may june? july? aug(?:ust)?
  sep(?:t|tember)? oct(?:ober)? nov(?:ember)? dec(?:ember)? 年 月 년`);
/** A price by the month is no match for one by the year. */
export const RATE = anyOf('per monthly annual(?:ly)? yearly weekly daily hourly month year mo yr');

/** Such as `2024`, `Q1 2024` or `March 2024`, but not `Staff 2024`. */
export const isPeriod = (label: string): boolean =>
  PERIOD.test(label) && (label.match(/\p{L}+/gu) ?? []).every((word) => PART_OF_YEAR.test(word));
