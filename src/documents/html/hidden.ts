import { type Element, textOf } from '../tree.ts';

const NOT_TEXT = new Set(
  'script style template title svg canvas iframe object video audio select datalist textarea noembed rp rt annotation'.split(
    ' ',
  ),
);
/** Pages hide these until their scripts have run. */
const WHOLE_PAGE = new Set(['html', 'body', 'main']);
const HIDING_CLASS =
  /(?:^|\s)(?:hidden|hide|d-none|invisible|sr-only|visually-?hidden|screen-reader-(?:text|only))(?:\s|$)/;
const SHOWN_ON_WIDE_SCREENS = /\b(?:sm|md|lg|xl)[:-](?:block|flex|grid|inline|table)/;
const REMOVED = /(?:^|;)(?:display:none|visibility:(?:hidden|collapse))/;
const OUT_OF_SIGHT =
  /(?:^|;)(?:font-size:[01](?:px|pt)?|font-size:0r?em|color:transparent|(?:left|top|text-indent):-\d{4,}\w*)(?:[;!]|$)/;
const TRANSPARENT = /(?:^|;)opacity:0(?:\.0+)?(?:[;!]|$)/;
const FADES_IN = /transform|transition|animation/;
const FLATTENED = /(?:^|;)(?:max-)?height:0(?:px)?(?:[;!]|$)/;

function hides(declarations: string): boolean {
  const style = declarations.toLowerCase().replace(/\s/g, '');
  return (
    REMOVED.test(style) ||
    OUT_OF_SIGHT.test(style) ||
    (TRANSPARENT.test(style) && !FADES_IN.test(style)) ||
    (FLATTENED.test(style) && style.includes('overflow:hidden'))
  );
}

/** Whether an element's own markup keeps its text from a reader's eyes. */
export function isHidden({ tag, attributes }: Element): boolean {
  const { hidden, style, class: classes = '' } = attributes;
  return (
    NOT_TEXT.has(tag) ||
    (hidden !== undefined && hidden !== 'until-found') ||
    attributes['aria-hidden'] === 'true' ||
    (style !== undefined && hides(style)) ||
    (HIDING_CLASS.test(classes) && !SHOWN_ON_WIDE_SCREENS.test(classes))
  );
}

const targetNames = (selector: string): string[] =>
  selector.slice(selector.lastIndexOf(' ') + 1).match(/[.#][\w-]+/g) ?? [];

/** The lone `.class` and `#id` selectors that the page's own style sheets hide, and that no other rule shows again. */
function hiddenSelectors(elements: Element[]): string[] {
  const hidden = new Set<string>();
  const shown = new Set<string>();
  const sheets = elements.filter(({ tag, attributes }) => tag === 'style' && attributes.media !== 'print');
  for (const sheet of sheets) {
    let depth = 0;
    for (const rule of textOf(sheet).split('}')) {
      let start = 0;
      for (let at = rule.indexOf('{'); at >= 0; at = rule.indexOf('{', start), depth++) start = at + 1;
      depth = Math.max(0, depth - 1);
      const declarations = rule.slice(start);
      if (!/display|visibility/.test(declarations)) continue;
      const removes = REMOVED.test(declarations.replace(/\s/g, ''));
      const selectors = (rule.split('{').at(-2) ?? '').split(',').map((text) => text.trim());
      if (!removes) for (const name of selectors.flatMap(targetNames)) shown.add(name);
      // Inside a media query, a rule holds for some screens only.
      else if (depth === 0) for (const selector of selectors) hidden.add(selector);
    }
  }
  return [...hidden].filter((selector) => /^[.#][\w-]+$/.test(selector) && !shown.has(selector));
}

/** The ids of elements that a click opens, or that a server streams late to take the place of a placeholder. */
function revealedIds(elements: Element[]): Set<string | undefined> {
  const ids = elements.map(({ tag, attributes }) =>
    tag === 'template' ? attributes.id?.replace(/^[BP]:/, 'S:') : attributes['aria-controls'],
  );
  return new Set(ids.filter(Boolean));
}

function hasAny(classes: string | undefined, names: Set<string | undefined>): boolean {
  return names.size > 0 && classes !== undefined && classes.split(/\s+/).some((name) => names.has(name));
}

/** Empties every element that a reader never gets to see. */
export function dropHidden(elements: Element[]): void {
  const selectors = hiddenSelectors(elements);
  const named = (sign: string): Set<string | undefined> =>
    new Set(selectors.filter((selector) => selector[0] === sign).map((selector) => selector.slice(1)));
  const [hiddenIds, hiddenClasses] = [named('#'), named('.')];
  const revealed = revealedIds(elements);
  for (const element of elements) {
    if (element.children.length === 0) continue;
    const { id, role, class: classes } = element.attributes;
    const shownLater = WHOLE_PAGE.has(element.tag) || role === 'tabpanel' || revealed.has(id);
    if (shownLater && !NOT_TEXT.has(element.tag)) continue;
    if (isHidden(element) || hiddenIds.has(id) || hasAny(classes, hiddenClasses)) element.children.length = 0;
  }
}
