import type { NamedFile } from './core/request.ts';
import { type ReportJson, toJson } from './reports/json.ts';
import { checkQuestion, parseOptions, type TypedOptions } from './research/options.ts';
import type { Watcher } from './runs/journal.ts';
import { runLocally } from './runs/run-locally.ts';
import { openServices, type ServiceSettings } from './runs/services.ts';

export type FootnoteOptions = ServiceSettings;

export interface ResearchRequest extends TypedOptions, Watcher {
  /** Sources of your own, read beside the web's. */
  files?: NamedFile[];
}

export interface Footnote {
  research(question: string, request?: ResearchRequest): Promise<ReportJson>;
  close(): Promise<void>;
}

export async function createFootnote(options: FootnoteOptions = {}): Promise<Footnote> {
  const services = openServices(options);
  return {
    async research(question, request = {}) {
      const task = {
        kind: 'research',
        question: checkQuestion(question),
        options: parseOptions(request, services.clock.now()),
      } as const;
      return toJson(await runLocally(task, request.files ?? [], services, request));
    },
    close: services.close,
  };
}
