import type { z } from 'zod';
import type { RunContext } from '../core/run-context.ts';
import type { Fact } from '../memory/facts.ts';
import type { Recollection } from '../memory/recollections.ts';
import type { Viewpoint } from '../memory/viewpoint.ts';
import type { Model } from '../model/model.ts';
import type { Chart } from '../reports/charts/chart.ts';
import type { Findings } from '../reports/report.ts';
import type { Brief, Material } from '../research/brief.ts';
import type { Passage } from '../research/passages.ts';
import type { Web } from '../web/web.ts';
import type { Workspace } from '../workspace/workspace.ts';
import type { AddressBook, Addresses } from './addresses.ts';
import type { Ledger } from './ledger.ts';
import type { Offer } from './offer.ts';
import type { Skill } from './skills.ts';

/** Memory, as the asker may use it here. */
export interface Memory {
  view: Viewpoint;
  /** All that the model has been given of it so far. */
  recalled: Recollection[];
  /** The words of a text that give away a private fact, and that the asker has not typed. */
  secretsIn(text: string): string[];
  search(query: string, tokens: number): Promise<ToolResult>;
  forget(fact: Fact): Promise<void>;
}

/** What the agent and its sub-agents share for the length of one turn. */
export interface Agent {
  brief: Brief;
  model: Model;
  web: Web;
  workspace: Workspace;
  /** The team's own documents, where this place may use them. */
  knowledge: Material[];
  memory: Memory;
  skills: Map<string, Skill>;
  tools: Tool[];
  ledger: Ledger;
  addresses: AddressBook;
  /** Whether the model has read a page, a file, a tool's output or someone else's words. If so, `awaitClick`. */
  exposed: boolean;
  wrapToolCall?: WrapToolCall;
}

export interface ToolContext extends Agent, RunContext {
  /** What is being worked on, and so what to look for when a call does not say. */
  task: string;
  /** The tokens that a result may take. */
  room: number;
}

/** What a result holds for code and for people, whatever the model makes of it. */
export interface Extras {
  /** May be opened and linked to from now on. */
  addresses?: Addresses;
  /** Shown under the answer. */
  notes?: string[];
  /** Attached to the answer. */
  reports?: Findings[];
  /** Shown in the reports that the agent writes. */
  charts?: Chart[];
  /** Buttons under the answer. */
  offers?: Offer[];
}

/** It is saved, so it must be JSON. */
export interface ToolResult extends Extras {
  text?: string;
  /** What was read. The model gets each with a number to cite. */
  passages?: Passage[];
  failed?: boolean;
  recalled?: Recollection[];
}

export interface Tool<Input extends z.ZodType = z.ZodType> {
  name: string;
  description: string;
  input: Input;
  /** Its line in the progress message, or `null` for a tool that draws its own. */
  label?(input: z.output<Input>): string | null;
  /** Its results are instructions, which stay whole while others shrink. */
  lasting?: boolean;
  /** Its results hold no words but those of the asker, the model and whoever runs Footnote. */
  trusted?: boolean;
  /** The part of its input that may reach an outside service, and so must give no private fact away. */
  outbound?(input: z.output<Input>): string;
  /** It may change files, so the calls that were sent after it wait for it. */
  writes?: boolean;
  /** It is kept from sub-agents. */
  leadOnly?: boolean;
  /** A FootnoteError that it throws is told to the model, which may try something else. */
  run(input: z.output<Input>, context: ToolContext): string | ToolResult | Promise<string | ToolResult>;
}

/** Goes round each call, to log, time, refuse or change it. */
export type WrapToolCall = (
  call: { name: string; input: unknown },
  run: () => Promise<ToolResult>,
) => string | ToolResult | Promise<string | ToolResult>;

/** Infers the type of a tool's input from its schema. */
export function defineTool<Input extends z.ZodType>(tool: Tool<Input>): Tool<Input> {
  return tool;
}

export function mergeExtras(results: Extras[]): Required<Extras> {
  return {
    addresses: Object.assign({}, ...results.map(({ addresses }) => addresses)),
    notes: [...new Set(results.flatMap(({ notes }) => notes ?? []))],
    reports: results.flatMap(({ reports }) => reports ?? []),
    charts: results.flatMap(({ charts }) => charts ?? []),
    offers: results.flatMap(({ offers }) => offers ?? []),
  };
}
