import { onTestFinished, vi } from 'vitest';
import { openSqliteStore } from '../../src/store/sqlite.ts';
import { createWeb } from '../../src/web/create-web.ts';
import type { WebSettings } from '../../src/web/settings.ts';
import { fakeClock } from '../fakes/clock.ts';

export const never = () => new AbortController().signal;

export function closing<T extends { close(): Promise<void> }>(thing: T) {
  onTestFinished(() => thing.close());
  return thing;
}

export function openWeb(
  settings: WebSettings,
  { store = closing(openSqliteStore(':memory:')), clock = fakeClock(), model = undefined } = {},
) {
  return { web: closing(createWeb(settings, { store, clock, model })), store, clock };
}

/** Returns a function that makes the deadlines of the next `ms` fall due. Time also passes as usual. */
export function skippableDeadlines() {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'], shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
  return (ms: number) => vi.advanceTimersByTimeAsync(ms);
}
