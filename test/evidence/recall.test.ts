import fc from 'fast-check';
import { expect, it } from 'vitest';
import { createFactIndex, recall } from '../../src/evidence/recall.ts';
import { createIndex } from '../../src/evidence/search-index.ts';
import { countTokens } from '../../src/model/tokens.ts';

const DAY = 86_400_000;

/** Facts saved a day apart, unless they say when. */
function indexOf(facts) {
  const index = createFactIndex();
  for (const [at, fact] of facts.entries()) index.add({ id: `${at}`, author: 'Ana', savedAt: at * DAY, ...fact });
  return index;
}

const recalled = (facts, query, options = {}) =>
  recall(indexOf(facts), query, { tokens: 200, ...options }).map(({ text }) => text);

const FISCAL = { text: 'Our fiscal year starts in February.' };
const OFFICE = { text: 'The office is closed on Fridays.' };

it('recalls the fact that bears on the query, and no other', () => {
  expect(recalled([OFFICE, FISCAL], 'When does the fiscal year start?')).toEqual([FISCAL.text]);
});

it.each(['quantum chromodynamics', 'official starlight', 'what is the', ''])('recalls nothing for "%s"', (query) => {
  expect(recalled([{ text: 'Offer the starter pack.' }, { text: 'What is the time?' }], query)).toEqual([]);
});

it('recalls what was saved in the same sitting as a match', () => {
  const facts = [{ text: 'We chose a new database.' }, { text: 'It is Postgres.', savedAt: 5000 }, OFFICE];
  expect(recalled(facts, 'which database?')).toEqual(['We chose a new database.', 'It is Postgres.']);
});

it('finds a fact by its author or its date', () => {
  const facts = [
    { text: 'I prefer tea.', author: 'Ben', savedAt: Date.UTC(2026, 2, 3) },
    { text: 'I prefer coffee.', savedAt: Date.UTC(2026, 6, 9) },
  ];
  expect(recalled(facts, 'What does Ben prefer?')[0]).toBe('I prefer tea.');
  expect(recalled(facts, 'what was said in July?')).toEqual(['I prefer coffee.']);
});

it('puts the newer of two equal matches first', () => {
  expect(recalled([{ text: 'Standup: nine.' }, { text: 'Standup: ten.' }], 'standup')[0]).toBe('Standup: ten.');
});

it('answers within the budget, exactly as if hidden facts had never been saved', () => {
  const text = fc
    .array(fc.constantFrom('budget', 'Ana', 'hiring', 'launch', 'why?', '预算'), { minLength: 1 })
    .map((words) => words.join(' '));
  const facts = fc.array(fc.record({ text, savedAt: fc.nat(DAY / 12), hidden: fc.boolean() }), {
    maxLength: 30,
    size: 'max',
  });
  fc.assert(
    fc.property(facts, text, fc.nat(80), (facts, query, tokens) => {
      const found = recalled(facts, query, { tokens, overhead: () => 2, allow: ({ hidden }) => !hidden });
      expect(found).toEqual(
        recalled(
          facts.filter(({ hidden }) => !hidden),
          query,
          { tokens, overhead: () => 2 },
        ),
      );
      expect(found.reduce((sum, text) => sum + countTokens(text) + 2, 0)).toBeLessThanOrEqual(tokens);
    }),
    { seed: 5 },
  );
});

it('searches an index as items are added, replaced and removed', () => {
  const index = createIndex((item) => item);
  const search = (query) => index.search(query).map(({ item }) => item.id);
  index.add({ id: 'mention', title: 'Boilers', text: 'Some prefer heat pumps.' });
  index.add({ id: 'about', title: 'Heat pumps', text: 'Sales fell.' });
  expect(search('heat pump')).toEqual(['about', 'mention']);
  index.add({ id: 'mention', title: 'Boilers', text: 'Gas is cheap.' });
  expect(search('heat pump')).toEqual(['about']);
  index.remove('about');
  expect(search('heat pump')).toEqual([]);
});
