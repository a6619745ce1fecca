import { expect, it } from 'vitest';
import { isPromising, outdoes, prospectsOf } from '../../src/research/prospects.ts';

const results = prospectsOf('heat pump sales Europe 2024', [
  { url: 'best', title: 'Heat pumps in Europe', excerpt: 'Sales fell in 2024.' },
  { url: 'near', title: 'Heat pump sales', excerpt: 'Europe is the largest market.' },
  { url: 'stray', title: 'Bicycle pumps', excerpt: 'Ten of the best.' },
  { url: 'unknown', title: 'report.pdf', excerpt: '' },
]);
const urls = results.map(({ url }) => url);

it('expects something of every result but those that show that they match much less', () => {
  expect(urls.filter((url) => isPromising(url, results))).toEqual(['best', 'near', 'unknown']);
});

it('expects something of all when none shares a word with the query, as in another language', () => {
  const foreign = prospectsOf('heat pump', [{ url: 'a', title: 'Wärmepumpen', excerpt: 'Der Absatz sank.' }]);
  expect(isPromising('a', foreign)).toBe(true);
});

it.each([
  ['stray', ['best', 'near']],
  ['near', []],
])('with the %s result read, finds %j clearly better', (read, better) => {
  expect(urls.filter((url) => outdoes(url, results, (other) => other === read))).toEqual(better);
});
