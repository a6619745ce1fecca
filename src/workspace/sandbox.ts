export interface Execution {
  /** What the code printed, then its errors. The middle of a long output is left out. */
  output: string;
  exitCode: number;
  /** The files that were written or deleted. */
  changed: string[];
  /** The limit that ended the run, as a sentence for the model. */
  limit?: string;
}
