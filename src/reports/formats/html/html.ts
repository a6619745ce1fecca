import { printable } from '../../charts/scripts.ts';
import { webAddress } from '../web-address.ts';

const MARKUP = Symbol('markup');

/** Only `html` makes one, so no data, however it was parsed, can pass for markup. */
export interface Html {
  [MARKUP]: string;
}

/** `false` and `undefined` show nothing, so that a part can be written as `condition && html`…``. */
export type Content = Html | string | number | false | undefined | Content[];

/** A template tag that escapes every value that is not itself `Html`. Put attribute values in double quotes. */
export function html(parts: TemplateStringsArray, ...values: Content[]): Html {
  return { [MARKUP]: parts.map((part, at) => part + markupOf(values[at])).join('') };
}

export function markupOf(content: Content): string {
  if (content === false || content === undefined) return '';
  if (Array.isArray(content)) return content.map(markupOf).join('');
  if (typeof content === 'object') return content[MARKUP];
  return printable(String(content)).replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

/** A link if the address is http(s), and otherwise just its content. */
export function link(url: string | undefined, content: Content): Content {
  const address = webAddress(url);
  return address ? html`<a href="${address}" rel="noreferrer">${content}</a>` : content;
}
