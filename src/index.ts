export { FootnoteError } from './core/errors.ts';
export type { RunEvent } from './core/run-context.ts';
export { createFootnote, type Footnote, type FootnoteOptions, type ResearchRequest } from './create-footnote.ts';
export { readDocument } from './documents/read-document.ts';
export { checkClaim } from './evidence/claims/check-claim.ts';
export { selectEvidence } from './evidence/select-evidence.ts';
export type { ReportJson } from './reports/json.ts';
