import fc from 'fast-check';
import { expect, it } from 'vitest';
import { accountForFigures } from '../../../src/evidence/claims/account-for-figures.ts';
import { checkClaim } from '../../../src/evidence/claims/check-claim.ts';

const holds = (property) => fc.assert(property, { seed: 5, numRuns: 200 });

const fact = fc.record({
  firm: fc.constantFrom('Siemens', 'Hitachi', 'Vestas', 'Northvolt'),
  deed: fc.constantFrom('hired', 'trained', 'moved'),
  count: fc.integer({ min: 13, max: 999 }),
  year: fc.integer({ min: 1950, max: 2030 }),
});
const facts = fc.array(fact, { minLength: 1, maxLength: 6 });
const tell = ({ firm, deed, count, year }) => `In ${year}, ${firm} ${deed} ${count} engineers.`;

const scrap = fc.oneof(
  fc.constantFrom(
    ...'Sales|fell|not|Oslo|May|1,200|3.5|%|$|million|. |.|\n|\n\n|- |## |**|[3]|"|:|売上|億|。|😀'.split('|'),
  ),
  fc.constantFrom(' ', ' ', '|', '\n|---|\n', 'long words '.repeat(40)),
  fc.string({ unit: 'grapheme', maxLength: 4 }),
);
const text = fc.array(scrap, { maxLength: 40 }).map((scraps) => scraps.join(''));

it('supports every sentence of a passage', () => {
  holds(
    fc.property(facts, fc.constantFrom(' ', '\n\n', '\n- '), (all, gap) => {
      const passage = all.map(tell).join(gap);
      for (const sentence of all.map(tell)) expect(checkClaim(sentence, [passage]).verdict).toBe('supported');
    }),
  );
});

it('never supports a sentence recombined from the parts of others', () => {
  holds(
    fc.property(facts, fc.constantFrom('firm', 'deed', 'count', 'year'), (all, part) => {
      const claim = tell({ ...all[0], [part]: all.at(-1)[part] });
      const passage = all.map(tell).join(' ');
      expect(checkClaim(claim, [passage]).verdict === 'supported').toBe(passage.includes(claim));
    }),
  );
});

it('rejects a copy whose year is nowhere in the passage', () => {
  holds(
    fc.property(facts, (all) => {
      expect(checkClaim(tell({ ...all[0], year: 1931 }), [all.map(tell).join(' ')]).verdict).toBe('unsupported');
    }),
  );
});

it('reads a number as each language writes it', () => {
  const locale = fc.constantFrom('en', 'de', 'fr', 'de-CH', 'en-IN', 'ru', 'ar-EG');
  holds(
    fc.property(fc.integer({ min: 1, max: 2e9 }), fc.constantFrom(1, 100), locale, locale, (whole, divisor, a, b) => {
      const write = (language) => `Total: ${(whole / divisor).toLocaleString(language)} units.`;
      expect(accountForFigures(write(a), write(b))).toBe('quoted');
    }),
  );
});

it('quotes nothing but the words of the passages that it names, in 600 characters at most', () => {
  holds(
    fc.property(text, fc.array(text, { minLength: 1, maxLength: 3 }), (other, passages) => {
      const claim = `${passages[0].slice(0, 80)} ${other}`;
      const { quote = '', passages: used } = checkClaim(claim, passages);
      expect(quote.length).toBeLessThanOrEqual(600);
      for (const piece of quote.split(' … ').filter(Boolean)) {
        expect(used.some((index) => passages[index].includes(piece))).toBe(true);
      }
    }),
  );
});
