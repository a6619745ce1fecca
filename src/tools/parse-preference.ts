import { FootnoteError } from '../core/errors.ts';
import { clip } from '../core/words.ts';
import type { Preference } from '../memory/preferences.ts';
import { FORMATS } from '../reports/formats/render.ts';
import { DEPTHS } from '../research/depths.ts';

const LETTERS = [...'abcdefghijklmnopqrstuvwxyz'];

const PARSERS: Record<Preference, { parse(typed: string): string | undefined; cure: string }> = {
  language: { parse: parseLanguage, cure: 'a name or a tag, such as German or pt-BR' },
  depth: { parse: (typed) => DEPTHS.find((depth) => depth === typed), cure: `one of: ${DEPTHS.join(', ')}` },
  format: {
    parse: (typed) => FORMATS.find((format) => format === typed.replace('markdown', 'md')),
    cure: `one of: ${FORMATS.join(', ')}`,
  },
  timezone: { parse: parseTimeZone, cure: 'a name such as Europe/Berlin' },
};

/** The value as it is kept, or `undefined` for "default". */
export function parsePreference(name: Preference, value: string): string | undefined {
  const typed = value.trim().toLowerCase();
  if (typed === 'default') return undefined;
  const parsed = PARSERS[name].parse(typed);
  if (parsed) return parsed;
  throw new FootnoteError(`"${clip(value, 40)}" is not a ${name} that I know. Use ${PARSERS[name].cure}; or default.`);
}

function parseLanguage(typed: string): string | undefined {
  const nameIn = (language: string, tag: string): string | undefined =>
    new Intl.DisplayNames(language, { type: 'language', fallback: 'none' }).of(tag)?.toLowerCase();
  if (/^[a-z]{2,3}(-[a-z]{4})?(-[a-z]{2})?$/.test(typed) && nameIn('en', typed)) return new Intl.Locale(typed).baseName;
  const tags = LETTERS.flatMap((first) => LETTERS.map((second) => first + second));
  const named = tags.find((tag) => nameIn('en', tag) && [nameIn('en', tag), nameIn(tag, tag)].includes(typed));
  return named && new Intl.Locale(named).baseName;
}

function parseTimeZone(typed: string): string | undefined {
  const city = `/${typed.replaceAll(' ', '_')}`;
  const timeZone = Intl.supportedValuesOf('timeZone').find((zone) => zone.toLowerCase().endsWith(city)) ?? typed;
  try {
    return new Intl.DateTimeFormat('en', { timeZone }).resolvedOptions().timeZone;
  } catch {
    return undefined;
  }
}
