import { anyOf } from './number-words.ts';

/** A value in this unit is `value * size + offset` in its dimension's base unit. */
export interface Unit {
  dimension: string;
  size: number;
  offset: number;
}

/** Names are joined by `,`. A name also takes the plural endings s, es, n and en. */
const TABLE: Record<string, [names: string, size: number, offset?: number][]> = {
  percent: [
    [
      '%,٪,パーセント,percent,per cent,pct,prozent,pour cent,por ciento,процента,процентов,percentage point,prozentpunkte',
      1,
    ],
    ['basis point,basispunkte', 0.01],
    ['割', 10],
  ],
  times: [['times,x,×,fold,mal,fach,fois,倍', 1]],
  dollar: [['$,usd,dollar,us-dollar,us dollar,dólar,美元,ドル,долларов', 1]],
  euro: [['€,eur,euro,欧元,ユーロ,евро', 1]],
  sterling: [['£,gbp,英镑', 1]],
  rupee: [['₹,inr,rupee', 1]],
  length: [
    ['mm,millimetre,millimeter,毫米', 0.001],
    ['cm,centimetre,centimeter,zentimeter,厘米', 0.01],
    ['m,metre,meter,mètre,米,м', 1],
    ['km,kilometre,kilometer,kilomètre,公里,キロメートル,千米,км', 1000],
    ['inch,zoll,英寸', 0.0254],
    ['ft,foot,feet,fuß,英尺', 0.3048],
    ['yd,yard', 0.9144],
    ['mi,mile,meile,英里', 1609.344],
    ['nautical mile,seemeile', 1852],
  ],
  area: [
    ['m²,m2,square metre,square meter,quadratmeter,平方米', 1],
    ['km²,km2,sq km,square kilometre,square kilometer,quadratkilometer,平方公里', 1e6],
    ['sq ft,square foot,square feet', 0.092903],
    ['sq mi,square mile,quadratmeile,平方英里', 2589988],
    ['hectare,hektar,公顷', 1e4],
    ['acre', 4046.856],
  ],
  volume: [
    ['ml,millilitre,milliliter', 0.001],
    ['l,litre,liter', 1],
    ['m³,cubic metre,cubic meter,kubikmeter', 1000],
    ['gal,gallon', 3.78541],
  ],
  mass: [
    ['mg,milligram', 1e-6],
    ['g,gram,gramm', 0.001],
    ['kg,kilo,kilogram,kilogramm,公斤,千克,кг', 1],
    ['tonne,ton,metric ton,吨,トン', 1000],
    ['oz,ounce', 0.0283495],
    ['lb,pound', 0.453592],
  ],
  speed: [
    ['km/h,kph,kilometres per hour,kilometers per hour', 1],
    ['mph,miles per hour', 1.609344],
    ['m/s,metres per second,meters per second', 3.6],
    ['knot,knoten', 1.852],
  ],
  temperature: [
    ['°c,° c,degrees celsius,grad celsius,摄氏度', 1],
    ['°f,° f,degrees fahrenheit,grad fahrenheit', 5 / 9, -160 / 9],
    ['kelvin', 1, -273.15],
  ],
  time: [
    ['ms,millisecond', 0.001],
    ['sec,second,sekunde,秒', 1],
    ['min,minute,分钟', 60],
    ['h,hr,hour,stunde,小时', 3600],
    ['day,tage', 86400],
    ['week,woche', 604800],
    ['month,monate,个月', 2629800],
    ['year,jahre', 31557600],
    ['decade,jahrzehnte', 315576000],
  ],
  power: ['w,watt', 'kw,kilowatt,千瓦', 'mw,megawatt,兆瓦', 'gw,gigawatt', 'tw,terawatt'].map(thousands),
  energy: ['wh', 'kwh,kilowatt-hour', 'mwh,megawatt-hour', 'gwh,gigawatt-hour', 'twh,terawatt-hour'].map(thousands),
  data: ['byte', 'kb,kilobyte', 'mb,megabyte', 'gb,gigabyte', 'tb,terabyte'].map(thousands),
};

function thousands(names: string, power: number): [string, number] {
  return [names, 1000 ** power];
}

const UNITS = new Map(
  Object.entries(TABLE).flatMap(([dimension, units]) =>
    units.flatMap(([names, size, offset = 0]) => {
      const unit: Unit = { dimension, size, offset };
      return names.split(',').map((name) => [name, unit] as const);
    }),
  ),
);

const AFTER = new RegExp(`^[ -]?(${anyOf(UNITS.keys())})(?:(?<=[a-z]{2})e?[sn])?(?:(?<![a-zßа-я])|(?![a-zà-ÿа-я]))`);
const BEFORE = /(?:([$€£₹]|\b(?:usd|eur|gbp|inr)) ?|(?<![\d ])%|(?<=\D )%|百分之)$/;

/** The unit of the number that stands between these two lower-case texts. */
export function unitBetween(before: string, after: string): Unit | undefined {
  const sign = BEFORE.exec(before);
  if (sign) return UNITS.get(sign[1] ?? '%');
  return UNITS.get(AFTER.exec(after)?.[1] ?? '');
}

export function convert(value: number, from: Unit, to: Unit): number {
  return (value * from.size + from.offset - to.offset) / to.size;
}

/** Whether a number could be the same under both. "Pounds" are weight or money. */
export function unitsAgree(a: Unit | undefined, b: Unit | undefined): boolean {
  return !a || !b || a === b || [a, b].every((unit) => unit === UNITS.get('lb') || unit === UNITS.get('£'));
}
