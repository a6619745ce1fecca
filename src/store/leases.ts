import { randomUUID } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import { SECOND } from '../core/clock.ts';

/** Keyv has no transactions, so claims and read-modify-write between processes rest on these two calls. */
export interface Leases {
  /** Takes the lease if it is free or has lapsed, or extends it if `holder` has it. */
  take(name: string, holder: string, ttl: number): Promise<boolean>;
  release(name: string, holder: string): Promise<void>;
}

/** How long a killed holder keeps others waiting. A live one renews its lease. */
export const LEASE_MS = 6 * SECOND;

/** Waits for the lease, and holds it for as long as `work` takes. */
export async function withLease<T>(leases: Leases, name: string, work: () => Promise<T>): Promise<T> {
  const holder = randomUUID();
  const take = (): Promise<boolean> => leases.take(name, holder, LEASE_MS);
  for (let pause = 1; !(await take()); pause = Math.min(pause * 2, 50)) await setTimeout(pause * Math.random());

  // A renewal that fails is tried again at the next tick, well before the lease lapses.
  const renewal = setInterval(() => take().catch(() => false), LEASE_MS / 4).unref();
  try {
    return await work();
  } finally {
    clearInterval(renewal);
    // A lease that cannot be released lapses, which is no reason to call finished work a failure.
    await leases.release(name, holder).catch(() => undefined);
  }
}
