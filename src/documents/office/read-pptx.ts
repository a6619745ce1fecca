import { heading, joinBlocks, oneLine, pipeTable } from '../markdown.ts';
import { type Element, find, textOf } from '../tree.ts';
import { type Parts, relations, xmlOf } from './parts.ts';

const FURNITURE = new Set(['sldNum', 'dt', 'ftr', 'hdr']);

const paragraphs = (element: Element): string[] =>
  find(element, 'a:p')
    .map((paragraph) =>
      oneLine(
        find(paragraph, 'a:t', 'a:br')
          .map((run) => (run.tag === 'a:t' ? textOf(run) : ' '))
          .join(''),
      ),
    )
    .filter(Boolean);

const roleOf = (shape: Element): string => find(shape, 'p:ph')[0]?.attributes.type ?? '';
const isTitle = (shape: Element): boolean => ['title', 'ctrTitle'].includes(roleOf(shape));
const shapesOf = (slide: Element): Element[] =>
  find(slide, 'p:sp', 'a:tbl').filter((shape) => !FURNITURE.has(roleOf(shape)));

function readShape(shape: Element): string[] {
  if (shape.tag !== 'a:tbl') return paragraphs(shape);
  return [pipeTable(find(shape, 'a:tr').map((row) => find(row, 'a:tc').map((cell) => paragraphs(cell).join(' '))))];
}

/** A chart keeps a copy of its figures, which become a table with a row for each category. */
function readChart(chart: Element): string[] {
  const points = (series: Element, ...tags: string[]): Map<string | undefined, string> =>
    new Map(
      find(series, ...tags)
        .flatMap((list) => find(list, 'c:pt'))
        .map((point) => [point.attributes.idx, textOf(point)]),
    );
  const all = find(chart, 'c:ser');
  if (!all[0]) return [];
  const columns = all.map((series) => points(series, 'c:val', 'c:yVal'));
  const rows = [...points(all[0], 'c:cat', 'c:xVal')].map(([at, label]) => [
    label,
    ...columns.map((column) => column.get(at) ?? ''),
  ]);
  const names = all.map((series) =>
    find(series, 'c:tx')
      .flatMap((name) => find(name, 'c:v'))
      .map(textOf)
      .join(' '),
  );
  return [...paragraphs(chart), pipeTable([['', ...names], ...rows])];
}

function readSlide(parts: Parts, path: string, number: number): string[] {
  const shapes = shapesOf(xmlOf(parts, path));
  const related = (wanted: string): Element[] =>
    relations(parts, path)
      .filter(({ type }) => type === wanted)
      .map((relation) => xmlOf(parts, relation.path));
  const title = shapes.filter(isTitle).flatMap(paragraphs).join(' ');
  const notes = related('notesSlide').flatMap(shapesOf).flatMap(paragraphs).join(' ');
  const body = [
    ...shapes.filter((shape) => !isTitle(shape)).flatMap(readShape),
    ...related('diagramData').flatMap(paragraphs),
    ...related('chart').flatMap(readChart),
    ...(notes ? [`Speaker notes: ${notes}`] : []),
  ];
  return title || body.length > 0 ? [heading(2, title ? `Slide ${number}: ${title}` : `Slide ${number}`), ...body] : [];
}

export function readPptx(parts: Parts): string {
  const deck = 'ppt/presentation.xml';
  const paths = new Map(relations(parts, deck).map(({ id, path }) => [id, path]));
  // The numbers in the slides' file names do not follow when slides are moved.
  const slides = find(xmlOf(parts, deck), 'p:sldId').map(({ attributes }) => paths.get(attributes['r:id']) ?? '');
  return joinBlocks(slides.flatMap((path, index) => readSlide(parts, path, index + 1)));
}
