/** A country's English names and its people's, where they do not start alike. */
const HOMELANDS = [
  'United States|American|US|U.S.|USA',
  'United Kingdom|Britain|British|UK|U.K.',
  'Netherlands|Holland|Dutch',
  'Denmark|Danish|Danes',
  'Finland|Finnish|Finns',
  'France|French',
  'Ireland|Irish',
  'Poland|Polish|Poles',
  'Spain|Spanish|Spaniards',
  'Switzerland|Swiss',
  'Wales|Welsh',
  'Philippines|Filipino',
].map((names) => ({
  names: names.replaceAll('|', ' '),
  mention: new RegExp(`\\b(?:${names.replaceAll('.', '\\.')})(?![A-Z])`),
}));

/** Places that only borrow a country's name. */
const NAMESAKES = /\b(?:Latin|South|Central)[ -]American|British Columbia|New South Wales/g;

/** The other names of the countries that a text mentions: "French sales" may stand for sales in France. */
export function homelandsIn(text: string): string {
  const own = text.replace(NAMESAKES, '');
  return HOMELANDS.flatMap(({ names, mention }) => (mention.test(own) ? names : [])).join(' ');
}
