import { createHash } from 'node:crypto';
import { FootnoteError } from '../core/errors.ts';
import type { Address } from '../core/place.ts';
import { count } from '../core/words.ts';
import { createFactIndex, type Fact as Searchable } from '../evidence/recall.ts';
import type { Store } from '../store/store.ts';
import { type Shelf, shelves } from './shelf.ts';
import { noteChannel, personKey } from './trail.ts';
import { seemsUsable, type Viewpoint } from './viewpoint.ts';
import { channelKey, type Provenance } from './visibility.ts';

export const SCOPES = ['personal', 'channel', 'team'] as const;
export type Scope = (typeof SCOPES)[number];

export interface Fact extends Searchable {
  said: Provenance & { scope: Scope };
}

export interface Saving {
  text: string;
  scope: Scope;
  /** It came by a command, which nobody else saw. */
  unseen?: boolean;
  /** The fact that it corrects. */
  replaces?: Fact;
}

export interface Saved {
  fact: Fact;
  isNew: boolean;
  replaced?: Fact;
}

const MAX_LENGTH = 1000;
const MOST_FACTS = 20_000;

const open = shelves<Fact>('facts', createFactIndex);

function shelfName(scope: Scope, at: Address, person: string): string {
  if (scope === 'personal') return `person:${personKey(at, person)}`;
  return scope === 'channel' ? `channel:${channelKey(at)}` : `team:${at.platform}:${at.team}`;
}

export function factShelf(store: Store, scope: Scope, at: Address, person: string): Shelf<Fact> {
  return open(store, shelfName(scope, at, person));
}

/** The fact as it would be kept. */
export function checkFact(typed: string): string {
  const text = typed.replace(/\s+/g, ' ').trim().toWellFormed();
  if (!text) throw new FootnoteError('There is nothing to remember. Try: our fiscal year starts in February');
  if (text.length <= MAX_LENGTH) return text;
  throw new FootnoteError(
    `That has ${count(text.length, 'character')}, and a fact may have ${MAX_LENGTH.toLocaleString('en')}. Split it up, or put it in a file in knowledge/.`,
  );
}

/** Case and the last full stop make no new fact. */
export function gistOf(text: string): string {
  return text
    .normalize('NFC')
    .toLowerCase()
    .replace(/\s+/g, ' ')
    .replace(/[.!。]? ?$/, '')
    .trim();
}

/** It is stored when this resolves. Whether the asker may share or replace is for the caller to check. */
export async function saveFact({ text: typed, scope, unseen, replaces }: Saving, view: Viewpoint): Promise<Saved> {
  const { store, place, asker, now } = view;
  if (scope === 'team' && !place.team) {
    throw new FootnoteError('This DM belongs to no server. Use /footnote remember with for:team in the server.');
  }
  if (scope === 'channel' && place.audience.kind === 'direct') {
    throw new FootnoteError('A DM is no channel. Use for:channel in the channel that the fact is for.');
  }
  const text = checkFact(typed);
  const name = shelfName(scope, place, asker.id);
  const id = createHash('sha256')
    .update(`${name}\n${gistOf(text)}`)
    .digest('hex')
    .slice(0, 12);
  const said = { scope, author: { id: asker.id, name: asker.name }, place, unseen };
  let saved: Saved = { fact: { id, text, author: asker.name, savedAt: now, said }, isNew: true };

  await noteChannel(store, place, asker.id);
  await open(store, name).change(({ items }) => {
    const known = items.get(id);
    // Said again in the open, a personal fact reaches further than it did.
    const isWider = scope === 'personal' && known && !seemsUsable(view)(known.said) && !unseen;
    if (known && !isWider) saved = { fact: known, isNew: false };
    if (!known && !replaces && items.size >= MOST_FACTS) {
      throw new FootnoteError(
        `I keep at most ${count(MOST_FACTS, `${scope} fact`)}, and have that many. Delete some with /footnote memory.`,
      );
    }
    return { put: saved.isNew ? saved.fact : undefined };
  });
  if (!replaces || replaces.id === id) return saved;
  await removeFacts(store, [replaces]);
  return { ...saved, replaced: replaces };
}

export async function allowInChannels(store: Store, { id, said }: Fact): Promise<void> {
  await factShelf(store, 'personal', said.place, said.author.id).change(({ items }) => {
    const fact = items.get(id);
    return { put: fact && { ...fact, said: { ...fact.said, inChannels: true } } };
  });
}

export async function removeFacts(store: Store, facts: Fact[]): Promise<void> {
  const names = new Set(facts.map(({ said }) => shelfName(said.scope, said.place, said.author.id)));
  for (const name of names) await open(store, name).change(() => ({ remove: facts }));
}
