import { type Clock, MINUTE } from '../core/clock.ts';

/** Each call resolves when one edit may be made. */
export interface EditAllowance {
  /** For a run's last edit. These go first, in order, and a few may go at once. */
  claim(): Promise<void>;
  /** For an edit that a later one would make up for. It gets only what the last edits leave over. */
  spare(signal: AbortSignal): Promise<void>;
}

/** The part of a minute's edits that may be made in a burst. */
const BURST = 0.1;

export function shareEdits(perMinute: number, clock: Clock): EditAllowance {
  const gap = MINUTE / (perMinute * (1 - BURST));
  /** When the edits so far would have been made, had each waited its gap. */
  let paidUntil = 0;
  const owed = (): number => Math.max(0, Math.ceil(paidUntil - clock.now()));
  function spend(): void {
    paidUntil = clock.now() + owed() + gap;
  }

  return {
    async claim() {
      spend();
      await clock.sleep(Math.max(0, owed() - perMinute * BURST * gap));
    },
    async spare(signal) {
      while (owed() > 0) await clock.sleep(owed(), signal);
      spend();
    },
  };
}
