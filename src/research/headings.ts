import { accountForEach } from '../evidence/claims/account-for-figures.ts';
import { type Figure, readFigures } from '../evidence/claims/figures.ts';
import { plainText } from '../evidence/claims/plain-text.ts';
import { claimsOf } from '../reports/claims.ts';
import type { Checked } from './cite.ts';
import { describeSource, type Passage } from './passages.ts';

/** "Step 2" and "Top 10" count parts of the text, and say nothing of the world. */
const MOST_PARTS = 12;

/** A heading cites nothing, so it may state only amounts that a checked claim does, and dates that were read. */
export function checkHeadings(checked: Checked, passages: Passage[]): Checked {
  const leftOut = [...checked.leftOut];
  const stood = claimsOf(checked.sections).flatMap(({ text, verdict }) => (verdict ? text : []));
  const read = passages.flatMap(({ source, heading = '', text }) => [describeSource(source), heading, text]);

  function isFounded(figure: Figure): boolean {
    if (figure.incidental || countsParts(figure)) return true;
    const texts = figure.role === 'amount' ? stood : read;
    return texts.some((text) => accountForEach([figure], text)[0] === 'quoted');
  }
  function keep(heading: string | undefined): string | undefined {
    if (heading === undefined || readFigures(plainText(heading)).every(isFounded)) return heading;
    leftOut.push(heading);
    return undefined;
  }

  const title = keep(checked.title);
  const sections = checked.sections.map((section) => ({ ...section, heading: keep(section.heading) }));
  return { ...checked, title, sections, leftOut };
}

/** Whether a text states an amount, beyond a small count. */
export function statesAmount(text: string): boolean {
  return readFigures(plainText(text)).some(
    (figure) => figure.role === 'amount' && !figure.incidental && !countsParts(figure),
  );
}

function countsParts({ unit, readings: [reading] }: Figure): boolean {
  return !unit && Number.isInteger(reading?.value) && Number(reading?.value) <= MOST_PARTS;
}
