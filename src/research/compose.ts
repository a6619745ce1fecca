import type { Message } from '../model/model.ts';
import { bySection } from './by-section.ts';
import { describeCheck } from './check.ts';
import { type Checked, citeChecked } from './cite.ts';
import { within } from './passages.ts';
import { writePrompt } from './prompts.ts';
import type { Researcher } from './researcher.ts';
import type { Heard } from './steering.ts';
import { type Desk, type Written, writePiece } from './write-piece.ts';

const BACKGROUND_TOKENS = 400;

/** Writes from the researchers' passages and checks every claim: in one piece, or by section when there are several. */
export async function compose(brief: Heard, found: Researcher[], desk: Desk): Promise<Checked & { notes: string[] }> {
  const show = (id: string, state: 'running' | 'done', label: string): void =>
    desk.run.emit({ type: 'progress', id, state, label });
  const noun = brief.depth === 'quick' ? 'the answer' : 'the report';
  function onWritten(): void {
    show('write', 'done', `Wrote ${noun}`);
    show('check', 'running', 'Checking claims');
  }

  show('write', 'running', `Writing ${noun}`);
  // A remembered fact often matters without sharing a word with the question, so it is not made to compete.
  const facts = within(brief.background ?? [], BACKGROUND_TOKENS);
  const researchers = shareOut(found).map((one) => ({ ...one, passages: [...facts, ...one.passages] }));
  const [only] = researchers;
  const { draft, passages, notes } =
    only && found.length === 1
      ? await inOnePiece(only, onWritten, desk)
      : await bySection(researchers, onWritten, desk);
  const checked = citeChecked(draft, passages);
  show('check', 'done', describeCheck(checked));
  return { ...checked, notes };
}

async function inOnePiece(researcher: Researcher, onWritten: () => void, desk: Desk): Promise<Written> {
  const { passages } = researcher;
  const prompt = (brief: Heard, room: number): Message[] => writePrompt(brief, researcher, room);
  return { draft: await writePiece({ key: '', passages, prompt, onWritten }, desk), passages, notes: [] };
}

/** A passage goes to the researcher who ranked it highest, so that no two sections are written from it. */
function shareOut(researchers: Researcher[]): Researcher[] {
  const rankIn = ({ passages }: Researcher, text: string): number => {
    const rank = passages.findIndex((passage) => passage.text === text);
    return rank < 0 ? Number.POSITIVE_INFINITY : rank;
  };
  const owner = (text: string): Researcher => researchers.reduce((a, b) => (rankIn(b, text) < rankIn(a, text) ? b : a));
  return researchers.map((one) => ({
    ...one,
    passages: one.passages.filter(({ text }, rank) => rank === 0 || owner(text) === one),
  }));
}
