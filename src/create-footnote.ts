import type { Offer } from './agent/offer.ts';
import type { NamedFile } from './core/request.ts';
import { type Fact, saveFact } from './memory/facts.ts';
import { factsHere, recallFacts } from './memory/find-facts.ts';
import type { Viewpoint } from './memory/viewpoint.ts';
import { parseJson } from './model/read-output.ts';
import { type ReportJson, toJson } from './reports/json.ts';
import { sectionsToMarkdown } from './reports/markdown-text.ts';
import type { TypedOptions } from './research/options.ts';
import { attachmentsOf } from './runs/attachments.ts';
import { forgetFact } from './runs/forget.ts';
import { viewpointOf } from './runs/open-memory.ts';
import { type LocalRequest, localRequest, runLocally } from './runs/run-locally.ts';
import { openServices, type ServiceSettings, type Services } from './runs/services.ts';
import { agentTask, researchTask } from './runs/tasks.ts';

export type FootnoteOptions = ServiceSettings;

export type ResearchRequest = TypedOptions & Omit<LocalRequest, 'onText'>;

export type ChatRequest = LocalRequest;

export interface ChatResult extends Pick<ReportJson, 'sources' | 'claims' | 'notes' | 'usage'> {
  /** Markdown. Its marks count into `sources`, from 1. */
  text: string;
  /** How many times the model was asked what to do next. */
  steps: number;
  toolCalls: { name: string; input: unknown; output: string; failed: boolean }[];
  files: NamedFile[];
  /** What the agent left to the asker's consent, such as `{ action: 'remember', input: { text } }`. */
  offers: Offer[];
}

export interface RememberedFact {
  id: string;
  text: string;
  /** Milliseconds since 1970. */
  savedAt: number;
}

export interface Footnote {
  research(question: string, request?: ResearchRequest): Promise<ReportJson>;
  /** One turn of the agent. */
  chat(prompt: string, request?: ChatRequest): Promise<ChatResult>;
  /** It is stored when this resolves. Only a fact that is `for` the team may shape search queries. */
  remember(fact: string, options?: { for?: 'me' | 'team' }): Promise<RememberedFact>;
  /** The facts that bear on the query, best first, in at most `tokens` of text: by default 1,000. */
  recall(query: string, budget?: { tokens?: number }): Promise<RememberedFact[]>;
  /** Takes a fact's id. Resolves to whether there was such a fact. */
  forget(id: string): Promise<boolean>;
  close(): Promise<void>;
}

export async function createFootnote(options: FootnoteOptions = {}): Promise<Footnote> {
  return openFootnote(await openServices(options));
}

export function openFootnote(services: Services): Footnote {
  const view = (): Promise<Viewpoint> => viewpointOf(localRequest(''), services);
  const shown = ({ id, text, savedAt }: Fact): RememberedFact => ({ id, text, savedAt });
  return {
    async research(question, request = {}) {
      const { report } = await runLocally(researchTask(question, request, services.clock.now()), request, services);
      return toJson(report);
    },
    async chat(prompt, request = {}) {
      const { run, steps, ...result } = await runLocally(agentTask(prompt), request, services);
      const { sources, claims, notes, usage } = toJson(result.report);
      const { files } = await attachmentsOf(result, run, services.store, { withAnswer: false });
      const toolCalls = steps
        .flatMap(({ calls }) => calls)
        .map(({ name, arguments: input, result: { text, failed = false } }) => ({
          name,
          input: parseJson(input) ?? input,
          output: text,
          failed,
        }));
      return {
        text: sectionsToMarkdown(result.report.sections, result.report.language),
        steps: steps.length,
        files: files.map(({ name, bytes }) => ({ name, bytes })),
        offers: result.report.offers ?? [],
        toolCalls,
        sources,
        claims,
        notes,
        usage,
      };
    },
    async remember(text, options) {
      const { fact } = await saveFact({ text, scope: options?.for === 'team' ? 'team' : 'personal' }, await view());
      return shown(fact);
    },
    recall: async (query, { tokens = 1000 } = {}) => (await recallFacts(query, { tokens }, await view())).map(shown),
    async forget(id) {
      const fact = (await factsHere(await view())).find((each) => each.id === id);
      if (fact) await forgetFact(services.store, fact);
      return fact !== undefined;
    },
    close: services.close,
  };
}
