import { type Address, conversationKey } from '../core/place.ts';
import { type Basis, changeConversation, loadConversation } from '../memory/conversations.ts';
import { type Fact, removeFacts } from '../memory/facts.ts';
import { ownFacts } from '../memory/find-facts.ts';
import { repeatsAny } from '../memory/likeness.ts';
import { type PastReport, reportShelf } from '../memory/past-reports.ts';
import { dropPreferences } from '../memory/preferences.ts';
import { channelsOf, personKey, type Visit, visitsOf } from '../memory/trail.ts';
import type { Viewpoint } from '../memory/viewpoint.ts';
import type { Store } from '../store/store.ts';
import { openWorkspace } from '../workspace/workspace.ts';
import { eraseRun, markForErasing } from './erase-run.ts';
import { cutJournal, loadJournal } from './journal.ts';
import { loadRun, type Run } from './run.ts';
import { forgetWatches } from './watches/watches.ts';

/** A run, an exchange or a past report. */
type Kept = Pick<Basis, 'facts'>;

/** What has to go. */
interface Target {
  /** The key of the person whose trail leads to it. */
  person: string;
  isIn(record: Kept): boolean;
  /** For what does not say where it came from: an event, a saved step, a file's text. */
  showsIn(value: unknown): boolean;
  /** Whether a conversation that has no exchange left loses all its files. */
  takesFiles?: boolean;
}

const LARGEST_FILE_READ = 2_000_000;
/** Each is compared with every sentence of the other people's runs. */
const FACTS_COMPARED = 200;

/** Deletes a fact, and every saved answer that drew on it or repeats it. */
export async function forgetFact(store: Store, fact: Fact): Promise<void> {
  const showsIn = repeatsAny([fact.text]);
  const isIn = (record: Kept): boolean => record.facts.some(({ id }) => id === fact.id) || showsIn(record);
  await forget(store, [fact], { person: personKey(fact.said.place, fact.said.author.id), isIn, showsIn });
}

/** Deletes all that the asker has saved, set and asked, and every saved answer that drew on it. Returns their facts. */
export async function forgetPerson(view: Viewpoint): Promise<Fact[]> {
  const { store, place, asker } = view;
  const facts = await ownFacts(view);
  const repeats = repeatsAny(facts.slice(-FACTS_COMPARED).map(({ text }) => text));
  const signs = [JSON.stringify(`Message from ${asker.name}`), `"id":${JSON.stringify(asker.id)}`];
  const showsIn = (value: unknown): boolean =>
    signs.some((sign) => JSON.stringify(value).includes(sign)) || repeats(value);
  await dropPreferences(store, place, asker.id);
  await forgetWatches(store, place.platform, asker.id);
  await forget(store, facts, { person: personKey(place, asker.id), isIn: showsIn, showsIn, takesFiles: true });
  return facts;
}

/** The facts go last, so that after a crash they are still there to be forgotten again. */
async function forget(store: Store, facts: Fact[], target: Target): Promise<void> {
  const visits = await visitsOf(store, target.person);
  const conversations = new Map(visits.map(({ place }) => [conversationKey(place), place]));
  for (const visit of visits) await clearRun(store, visit, target);
  for (const place of conversations.values()) await clearConversation(store, place, target);
  // The team's other reports never saw this person's words, whatever they happen to say.
  const isTainted = (report: PastReport): boolean =>
    [report.said, ...(report.said.drewOn ?? [])].some(
      ({ place, author }) => personKey(place, author.id) === target.person,
    ) && target.isIn(report);
  const channels = await channelsOf(store, target.person);
  for (const at of new Map(channels.map((channel) => [channel.team ?? channel.channel, channel])).values()) {
    await reportShelf(store, at).change(({ items }) => ({ remove: [...items.values()].filter(isTainted) }));
  }
  await removeFacts(store, facts);
  await store.purge();
}

async function clearRun(store: Store, visit: Visit, { isIn, showsIn }: Target): Promise<void> {
  const [run, journal] = await Promise.all([loadRun(store, visit.runId), loadJournal(store, visit.runId)]);
  const { steps = {}, events = [] } = journal ?? {};
  const isOver = run?.ending && journal && Object.keys(steps).length === 0;
  if ((run && isIn(withFacts(run))) || (!isOver && journal && showsIn(journal))) {
    await markForErasing(store, visit);
    if (isOver) await eraseRun(store, visit);
    await cutJournal(store, visit.runId, []);
  } else if (events.some(showsIn)) {
    await cutJournal(
      store,
      visit.runId,
      events.filter((event) => !showsIn(event)),
    );
  }
}

function withFacts(run: Run): Kept & Run {
  return { ...run, facts: (run.ending?.kind === 'answered' && run.ending.basis?.facts) || [] };
}

async function clearConversation(store: Store, at: Address, { isIn, showsIn, takesFiles }: Target): Promise<void> {
  if ((await loadConversation(store, at)).exchanges.some(isIn)) {
    await changeConversation(store, at, ({ exchanges }) => ({ exchanges: exchanges.filter((each) => !isIn(each)) }));
  }
  const workspace = openWorkspace(store, conversationKey(at));
  if (takesFiles && (await loadConversation(store, at)).exchanges.length === 0) {
    await changeConversation(store, at, () => ({ uploaded: [] }));
    return workspace.clear();
  }
  for (const { path, size } of await workspace.list()) {
    // What people uploaded is theirs, and says what it says whatever I remember.
    if (path.startsWith('uploads/') || size > LARGEST_FILE_READ) continue;
    if (showsIn(new TextDecoder().decode(await workspace.read(path)))) await workspace.remove(path);
  }
}
