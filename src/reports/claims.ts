import { type Block, type Citation, plainText, type Row, type Section, type Support } from './report.ts';

/** A sentence or a table row, as the words that it claims. */
export interface Claim extends Support {
  text: string;
  /** For a sentence with no marks, the next ones in its paragraph, which a reader takes to cover it too. */
  coveredBy?: Citation[];
}

/** Gives a claim its new support, or `undefined` to take it out of the text. */
type Revise = (claim: Claim) => Support | undefined;

/** Revises every sentence and row in reading order, and drops whatever that leaves empty. */
export function reviseClaims(sections: Section[], revise: Revise): Section[] {
  const revised = sections.map((section) => {
    const blocks = reviseBlocks(section.blocks, revise);
    const isEmptied = blocks.length < section.blocks.length && blocks.every(({ type }) => type === 'rule');
    return { ...section, blocks: isEmptied ? [] : blocks };
  });
  return revised.filter(({ heading, depth, blocks }, index) => {
    const next = revised.slice(index + 1).find((later) => later.blocks.length > 0 || later.depth <= depth);
    return blocks.length > 0 || (heading !== undefined && next !== undefined && next.depth > depth);
  });
}

export function claimsOf(sections: Section[]): Claim[] {
  const claims: Claim[] = [];
  reviseClaims(sections, (claim) => void claims.push(claim));
  return claims;
}

function reviseBlocks(blocks: Block[], revise: Revise): Block[] {
  function keep<T extends Support>(item: T, text: string, coveredBy?: Citation[]): T[] {
    const support = revise({ text, citations: item.citations, verdict: item.verdict, coveredBy });
    return support ? [{ ...item, citations: support.citations, verdict: support.verdict }] : [];
  }

  return blocks.flatMap((block): Block[] => {
    switch (block.type) {
      case 'paragraph': {
        const sentences = block.sentences.flatMap((sentence, at, all) => {
          const marked = all.slice(at).find(({ citations }) => citations.length > 0);
          return keep(sentence, plainText(sentence.spans).trim(), marked === sentence ? undefined : marked?.citations);
        });
        return sentences.length > 0 ? [{ ...block, sentences }] : [];
      }
      case 'table': {
        const rows = block.rows.flatMap((row) => keep(row, rowText(block.header, row)));
        return rows.length > 0 ? [{ ...block, rows }] : [];
      }
      case 'list': {
        const items = block.items.map((item) => reviseBlocks(item, revise)).filter((item) => item.length > 0);
        return items.length > 0 ? [{ ...block, items }] : [];
      }
      case 'quote': {
        const inner = reviseBlocks(block.blocks, revise);
        return inner.length > 0 ? [{ ...block, blocks: inner }] : [];
      }
      default:
        return [block];
    }
  });
}

/** A cell means little without its column's name. */
function rowText(header: string[], row: Row): string {
  return row.cells
    .map((cell, column) => ({ name: header[column], value: plainText(cell) }))
    .filter(({ value }) => value)
    .map(({ name, value }) => (name ? `${name}: ${value}` : value))
    .join('; ');
}
