export const RIGHT_TO_LEFT = String.raw`\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}`;

/** Whether most of a text's letters run from right to left. One that has none is `undefined`. */
export function runsLeftward(text: string): boolean | undefined {
  const letters = text.replace(/\P{L}/gu, '');
  const others = letters.replace(new RegExp(`[${RIGHT_TO_LEFT}]`, 'gu'), '');
  return letters ? others.length < letters.length / 2 : undefined;
}

/** Drops what XML forbids, and the overrides that can make a text read as another. */
export function printable(text: string): string {
  return text
    .replace(/\r\n?|[\v\f\u0085\u2028\u2029]/g, '\n')
    .replace(/(?![\n\t])[\p{Cc}\p{Cs}\p{Noncharacter_Code_Point}\u202a-\u202e\u2066-\u2069\ufeff]/gu, '');
}

/** A copy of plain data with each of its strings changed. */
export function mapStrings<T>(data: T, change: (text: string) => string): T {
  return JSON.parse(JSON.stringify(data), (_, value) => (typeof value === 'string' ? change(value) : value));
}

/** A model names the language, so the tag may be anything. */
export function localeOf(language: string): Intl.Locale {
  try {
    const [known = 'en'] = Intl.DateTimeFormat.supportedLocalesOf(language);
    return new Intl.Locale(known, { numberingSystem: 'latn', calendar: 'gregory' });
  } catch {
    return localeOf('en');
  }
}

export function separatorsIn(language: string): { decimal: string; thousands: string } {
  const parts = new Intl.NumberFormat(localeOf(language)).formatToParts(1_000_000.5);
  const sign = (type: string): string => parts.find((part) => part.type === type)?.value ?? '';
  return { decimal: sign('decimal'), thousands: sign('group') };
}

const HAN_FONTS: Record<string, string[]> = {
  Jpan: ['Noto Sans CJK JP', 'Hiragino Sans', 'Yu Gothic'],
  Kore: ['Noto Sans CJK KR', 'Apple SD Gothic Neo', 'Malgun Gothic'],
  Hant: ['Noto Sans CJK TC', 'PingFang TC', 'Microsoft JhengHei'],
};

/** Han characters differ in shape from one country to the next, so each has fonts of its own. */
export function hanFonts(language: string): string[] {
  return (
    HAN_FONTS[localeOf(language).maximize().script ?? ''] ?? ['Noto Sans CJK SC', 'PingFang SC', 'Microsoft YaHei']
  );
}
