export { z } from 'zod';
export { defineTool, type Tool, type ToolResult, type WrapToolCall } from './agent/tool.ts';
export { FootnoteError } from './core/errors.ts';
export type { RunEvent } from './core/run-context.ts';
export {
  type ChatRequest,
  type ChatResult,
  createFootnote,
  type Footnote,
  type FootnoteOptions,
  type RememberedFact,
  type ResearchRequest,
} from './create-footnote.ts';
export { readDocument } from './documents/read-document.ts';
export { checkClaim } from './evidence/claims/check-claim.ts';
export { selectEvidence } from './evidence/select-evidence.ts';
export type { Provider, ProviderRequest } from './model/provider.ts';
export type { ReportJson } from './reports/json.ts';
