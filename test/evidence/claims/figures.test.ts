import { expect, it } from 'vitest';
import { accountForFigures } from '../../../src/evidence/claims/account-for-figures.ts';
import { statesFigure } from '../../../src/evidence/claims/figures.ts';
import { CALCULATED, RESTATED, SALES } from './examples.ts';

it.each(RESTATED)('finds the figures of %j in its quote', (claim, quote) => {
  expect(accountForFigures(claim, quote)).toBe('quoted');
});

it.each(CALCULATED)('works out the figures of %j from its quote', (claim, quote) => {
  expect(accountForFigures(claim, quote)).toBe('calculated');
});

it.each([
  ['Revenue was €1.2 billion.', 'Revenue was $1.2 billion.'],
  ['The trail is 10 km long.', 'The trail is 10 miles long.'],
  ['The city has 200 parks.', 'The city has 240 parks.'],
  ['The city has more than 500 parks.', 'The city has 412 parks.'],
  ['The plant opened in 1990.', 'The plant opened in 1989.'],
  ['The plant opened in the 1980s.', 'The plant opened in 1994.'],
  ['The plant opened on 5 April.', 'The plant opened on March 5.'],
  ['There are three reasons.', 'There are five reasons.'],
  ['Germany sold 293,000 units.', SALES],
])('misses a figure of %j in %j', (claim, quote) => {
  expect(accountForFigures(claim, quote)).toBe('missing');
});

it.each(['Sales fell 22%.', 'It opened in 1994.', 'It has forty rooms.', '売上高は12億ドルだった。'])(
  '%j needs a source',
  (text) => expect(statesFigure(text)).toBe(true),
);

it.each([
  'One of them may be right.',
  'GPT-4 was asked about COVID-19.',
  'Sales fell [3].',
  '1. Ask the supplier.',
  'See https://example.org/2024/5.',
])('%j states no figure', (text) => expect(statesFigure(text)).toBe(false));
