import { expect, it } from 'vitest';
import { selectPassages, showPassages } from '../../src/research/passages.ts';
import { judgeSources } from '../../src/research/sources.ts';

const page = (host: string, text: string, published?: string) => ({
  source: { kind: 'page' as const, title: 'Heat pumps', url: `https://${host}/`, published },
  text,
});

function choose(pages: ReturnType<typeof page>[], question = 'heat pump sales') {
  return selectPassages(judgeSources(pages, question, '2026-06-01'), [question], 2000).passages;
}
const first = (...given: Parameters<typeof choose>) => choose(...given)[0].source.url;

const [UP, DOWN] = ['Heat pump sales rose by 4%.', 'Heat pump sales fell by 9%.'];

it('prefers an official source, and the subject’s own site, to a forum', () => {
  expect(first([page('www.reddit.com', UP), page('energy.ec.europa.eu', DOWN)])).toContain('europa.eu');
  expect(first([page('blog.example', UP), page('daikin.com', DOWN)], 'Daikin heat pump sales')).toContain('daikin');
  expect(first([page('blog.example', UP), page('gov.spam.example', DOWN)])).toContain('blog');
});

it('prefers a recent source, unless the question is about the past', () => {
  const pages = [page('old.example', UP, '2015-01-01'), page('new.example', DOWN, '2026-03-01')];
  expect(first(pages)).toContain('new');
  expect(first(pages, 'heat pump sales in 2014')).toContain('old');
});

it('shows the writer both of two figures that disagree, each with its date', () => {
  const shown = showPassages(choose([page('a.example', UP, '2026-01-05'), page('b.example', DOWN, '2026-02-09')]));
  expect(shown).toMatch(/a\.example, 2026-01-05\)\n\[\d\] .*4%/);
  expect(shown).toMatch(/b\.example, 2026-02-09\)\n\[\d\] .*9%/);
});

it('credits a syndicated story to its first publisher alone, and keeps what a copy adds', () => {
  const story = [
    'Heat pump sales fell across the continent last year, the makers said on Tuesday.',
    'Installers expect heat pump sales to recover when electricity taxes come down.',
  ].join('\n\n');
  const pages = [
    page('copy.example', `${story}\n\nLocal heat pump sales doubled.`, '2026-03-02'),
    page('wire.example', story, '2026-03-01'),
  ];
  const fromCopy = choose(pages).filter(({ source }) => source.url?.includes('copy'));
  expect(fromCopy.map(({ text }) => text)).toEqual(['Local heat pump sales doubled.']);
});
