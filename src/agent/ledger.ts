import { type Passage, showPassages, sourceKey } from '../research/passages.ts';

/** All that was read in one turn. A passage keeps its number, so notes and sub-agents can cite for one another. */
export interface Ledger {
  /** A passage's number is its place here, counting from 1. */
  passages: Passage[];
  /** Returns their numbers. One that is already here keeps its own. */
  add(passages: Passage[]): number[];
  /** Adds them, and returns them as the model reads them. */
  show(passages: Passage[]): string;
}

export function createLedger(earlier: Passage[], onChange: (passages: Passage[]) => void): Ledger {
  const passages = [...earlier];
  const numberOf = ({ source, text }: Passage): number =>
    passages.findIndex((known) => known.text === text && sourceKey(known.source) === sourceKey(source)) + 1;

  function add(more: Passage[]): number[] {
    const before = passages.length;
    const numbers = more.map((passage) => numberOf(passage) || passages.push(passage));
    if (passages.length > before) onChange([...passages]);
    return numbers;
  }

  return {
    passages,
    add,
    show(shown) {
      const before = passages.length;
      const again = add(shown).filter((number) => number <= before);
      const repeated = again.map((number) => showPassages(passages.slice(number - 1, number), number));
      return [showPassages(passages.slice(before), before + 1), ...repeated].filter(Boolean).join('\n\n');
    },
  };
}
