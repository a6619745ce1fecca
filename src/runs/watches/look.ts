import { addressesIn } from '../../core/words.ts';
import { countTokens } from '../../model/tokens.ts';
import type { Findings } from '../../reports/report.ts';
import { type Brief, type Earlier, earlierOf, type Material } from '../../research/brief.ts';
import { NUMBERS } from '../../research/depths.ts';
import { research } from '../../research/research.ts';
import type { Query } from '../../web/web.ts';
import type { Journal } from '../journal.ts';
import type { Services } from '../services.ts';
import { findNews, type Seen } from './news.ts';
import { survey } from './survey.ts';

/** What a watch goes on from. */
export interface Baseline {
  /** The first report's plan. Asking the same each time takes no model, and keeps chance out of the results. */
  queries: string[];
  language: string;
  /** The day of the last look. */
  date: string;
  /** The latest posts. Their sources are read again, and the writer is told not to repeat them. */
  told: Earlier;
  seen: Seen;
}

/** With nothing new, there are no findings. */
export interface Look {
  findings?: Findings;
  baseline: Baseline;
}

type Asked = Pick<Brief, 'question' | 'date' | 'intranet' | 'language'>;

const MOST_CITED = 10;
const MOST_CLAIMS = 20;
const MOST_GIVEN = 5;

/** The first look is a report. Each later one writes only if code finds something new, and from that alone. */
export async function look(
  asked: Asked,
  before: Baseline | undefined,
  services: Services,
  run: Journal,
): Promise<Look> {
  const { question: topic, date, intranet } = asked;
  const brief: Brief = { ...asked, depth: 'standard', web: true, conversation: [], material: [] };
  const words = topic.replace(/https?:\/\/\S+/gi, '').trim();
  const given = addressesIn(topic).slice(0, MOST_GIVEN);
  const read = (searches: Query[], known: string[]): Promise<Material[]> =>
    survey({ queries: words ? [{ text: words }, ...searches] : [], given, known, intranet }, services.web, run);

  // A report is not worth its tokens while no baseline can be set. What this reads is cached for the report.
  if (!before) await read([], []);
  const { findings: first, baseline } = before ? { baseline: before } : await firstReport(brief, services, run);
  const { queries, language, told } = baseline;
  const { news, seen } = await run.step('news', async () => {
    // The usual results favour pages of long standing, so one search asks for recent ones alone.
    const searches = [{ text: words, since: baseline.date }, ...queries.map((text) => ({ text, language }))];
    return findNews(await read(searches, told.addresses), baseline.seen, topic, queries);
  });

  async function update(): Promise<Findings | undefined> {
    if (news.length === 0) return;
    const isShort = countTokens(news.map(({ text }) => text).join('\n')) <= NUMBERS.quick.evidence;
    const depth = isShort ? 'quick' : 'standard';
    const question = `What is new on this topic: ${topic}`;
    const own: Brief = { ...brief, question, depth, web: false, material: news, earlier: told };
    const written = await research({ ...own, language: asked.language ?? language }, services, run);
    // The writer may find it all beside the point, or told already.
    return written.sources.length > 0 ? written : undefined;
  }

  const findings = first ?? (await update());
  return { findings, baseline: { ...baseline, date, told: first ? told : withPost(told, findings), seen } };
}

async function firstReport(brief: Brief, services: Services, run: Journal): Promise<Look> {
  const findings = await research(brief, services, run);
  const parts = run.events.find((event) => event.type === 'plan')?.parts ?? [];
  const baseline = {
    queries: parts.map(({ query }) => query),
    language: findings.language,
    date: brief.date,
    told: withPost({ addresses: [], outline: [] }, findings),
    seen: { began: brief.date, pages: [], said: [] },
  };
  return { findings, baseline };
}

function withPost(told: Earlier, findings: Findings | undefined): Earlier {
  if (!findings) return told;
  const { addresses, outline } = earlierOf(findings);
  return {
    addresses: [...new Set([...addresses, ...told.addresses])].slice(0, MOST_CITED),
    outline: [...new Set([...outline, ...told.outline])].slice(0, MOST_CLAIMS),
  };
}
