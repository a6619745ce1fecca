import type { NamedFile } from './core/request.ts';
import { parseJson } from './model/read-output.ts';
import { type ReportJson, toJson } from './reports/json.ts';
import { sectionsToMarkdown } from './reports/markdown-text.ts';
import type { TypedOptions } from './research/options.ts';
import { attachmentsOf } from './runs/attachments.ts';
import { type LocalRequest, runLocally } from './runs/run-locally.ts';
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
}

export interface Footnote {
  research(question: string, request?: ResearchRequest): Promise<ReportJson>;
  /** One turn of the agent. */
  chat(prompt: string, request?: ChatRequest): Promise<ChatResult>;
  close(): Promise<void>;
}

export async function createFootnote(options: FootnoteOptions = {}): Promise<Footnote> {
  return openFootnote(await openServices(options));
}

export function openFootnote(services: Services): Footnote {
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
        text: sectionsToMarkdown(result.report.sections),
        steps: steps.length,
        files: files.map(({ name, bytes }) => ({ name, bytes })),
        toolCalls,
        sources,
        claims,
        notes,
        usage,
      };
    },
    close: services.close,
  };
}
