import { earlierPrompt } from '../agent/prompts.ts';
import type { Line } from '../agent/take-turn.ts';
import type { Memory, ToolResult } from '../agent/tool.ts';
import { accessRules } from '../chat/access-rules.ts';
import { conversationKey } from '../core/place.ts';
import type { Request } from '../core/request.ts';
import { clip } from '../core/words.ts';
import { selectEvidence } from '../evidence/select-evidence.ts';
import { type Exchange, loadConversation } from '../memory/conversations.ts';
import type { Fact } from '../memory/facts.ts';
import { giveaways, overlap, withoutSentences } from '../memory/likeness.ts';
import { factsFor, type Recollection, recentIn, reportsFor } from '../memory/recollections.ts';
import { searchLines } from '../memory/summary.ts';
import { noteVisit } from '../memory/trail.ts';
import { type Directory, usable, type Viewpoint } from '../memory/viewpoint.ts';
import { countTokens } from '../model/tokens.ts';
import { markForErasing } from './erase-run.ts';
import { forgetFact } from './forget.ts';
import type { Journal } from './journal.ts';
import type { Inputs } from './perform.ts';
import { type Run, visitOf } from './run.ts';
import type { Services } from './services.ts';

/** Memory for one run. */
export interface RunMemory extends Memory {
  /** The earlier exchanges of its conversation. */
  exchanges: Exchange[];
  /** Notes whose words it holds, before it holds them. */
  note(given: Pick<Recollection, 'said'>[]): Promise<void>;
}

const FACTS = { tokens: 300, unasked: 120 };
const REPORT_LENGTH = { unasked: 400, searched: 1000 };
const RECENT = { unasked: { count: 2, length: 130 }, searched: { count: 5, length: 300 } };
const LINES_FOUND = 3;

export async function viewpointOf(
  { author, place }: Pick<Request, 'author' | 'place'>,
  { store, clock }: Services,
  { describePlace, link }: Directory = {},
): Promise<Viewpoint> {
  const memberRole = place.team && (await accessRules(store, place.team)).memberRole;
  return { store, place, asker: author, memberRole, now: clock.now(), describePlace, link };
}

/** Recalls what bears on a run's question. It takes no model call. */
export async function openMemory(run: Run, inputs: Inputs, services: Services, journal: Journal): Promise<RunMemory> {
  const { store } = services;
  const { task, place, request } = run;
  const view = await viewpointOf({ author: request.author, place }, services, inputs);
  const exchanges = (await loadConversation(store, place)).exchanges.filter(({ id }) => id !== request.id);
  const note: RunMemory['note'] = (given) => {
    const authors = given.flatMap(({ said }) => [said, ...(said.drewOn ?? [])]).map(({ author }) => author.id);
    return noteVisit(store, visitOf(run), [request.author.id, ...authors]);
  };

  async function recall(): Promise<Recollection[]> {
    // A follow-up such as "and when does it end?" says little by itself.
    const query = [task.question, inputs.subject?.text, exchanges.at(-1)?.question].filter(Boolean).join('\n');
    const [facts, reports = [], recent = []] = await Promise.all([
      factsFor(clip(query, 2000), FACTS, view),
      task.kind === 'agent' ? reportsFor(task.question, REPORT_LENGTH.unasked, view) : undefined,
      task.kind === 'agent' ? recentIn(view, RECENT.unasked) : undefined,
    ]);
    const isInThread = ({ said }: Recollection): boolean =>
      place.thread !== undefined && conversationKey(said.place) === conversationKey(place);
    const found = [...facts, ...reports.filter((report) => !isInThread(report)), ...recent];
    await note([...found, ...exchanges]);
    return found;
  }

  let saved = await journal.step('recall', recall);
  // A run that is taken up again decides again, and does its work anew if it may no longer use all that it did.
  if ((await usable(saved, ({ said }) => said, view)).length < saved.length) {
    journal.startOver();
    saved = await journal.step('recall', recall);
  }
  const recalled = [...saved];

  function factTexts({ searchable }: { searchable: boolean }): string[] {
    const facts = [...recalled, ...exchanges].flatMap((given) => given.facts);
    return [...new Set(facts.filter((fact) => fact.searchable === searchable).map(({ text }) => text))];
  }

  // Whoever types a word may have it searched for, but to tell a fact is not to give leave.
  const told = factTexts({ searchable: false });
  const isTelling = (sentence: string): boolean => told.some((fact) => overlap(fact, sentence) > 0.5);
  const typed = inputs.conversation.flatMap(({ by, text }) =>
    by === 'asker' ? withoutSentences(text, isTelling) : [],
  );

  function secretsIn(text: string): string[] {
    const harmless = [task.question, ...typed, ...factTexts({ searchable: true })];
    return giveaways(text, factTexts({ searchable: false }), harmless.join('\n'));
  }

  async function search(query: string, tokens: number): Promise<ToolResult> {
    const [facts, reports, recent] = await Promise.all([
      factsFor(query, { tokens: tokens / 2, unasked: tokens / 2 }, view),
      reportsFor(query, REPORT_LENGTH.searched, view),
      recentIn(view, RECENT.searched),
    ]);
    const found = [...facts, ...reports, ...recent];
    await note(found);
    const lines = searchLines(inputs.conversation, query).slice(0, LINES_FOUND).map(shown);
    const text = earlierPrompt({
      channel: recent.map((exchange) => exchange.text).join('\n\n'),
      conversation: lines.join('\n'),
      report: reportOn(query, exchanges, tokens / 3),
    });
    return {
      passages: found.flatMap(({ source, text }) => (source ? [{ source, text }] : [])),
      text: text || (found.length > 0 ? '' : 'Nothing is saved on that.'),
      recalled: found,
    };
  }

  async function forget(fact: Fact): Promise<void> {
    await markForErasing(store, visitOf(run));
    await forgetFact(store, fact);
  }

  return { view, recalled, exchanges, note, secretsIn, search, forget };
}

/** The conversation's latest report: all of it if that fits, and else the parts that bear on the query. */
export function reportOn(query: string, exchanges: Exchange[], tokens: number): string {
  const text = exchanges.findLast(({ report }) => report)?.report?.text;
  if (!text || countTokens(text) <= tokens) return text ?? '';
  const parts = selectEvidence([{ title: '', text }], [query], { tokens: tokens * 0.8 });
  const outline = text.match(/^#+ .*/gm) ?? [];
  return [clip(outline.join(' '), 600), ...parts.map((part) => part.text)].join('\n\n');
}

function shown({ author, text }: Line): string {
  return `${author}: ${clip(text, 500)}`;
}
