import { setMaxListeners } from 'node:events';

/** Runs `work` with a signal that aborts after `ms` or when `signal` does, and rejects at once in either case. */
export async function withDeadline<T>(
  { ms, error, signal }: { ms: number; error: Error; signal?: AbortSignal },
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  signal?.throwIfAborted();
  const controller = new AbortController();
  const stop = (): void => controller.abort(signal?.reason);
  const timer = setTimeout(() => controller.abort(error), ms);
  signal?.addEventListener('abort', stop);
  try {
    return await untilAborted(work(controller.signal), controller.signal);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', stop);
  }
}

/** The result of `work`, or undefined if it takes longer than `ms`. The work goes on. */
export function within<T>(ms: number, work: Promise<T>): Promise<T | undefined> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => resolve(undefined), ms);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

type Share<T> = (key: string, signal: AbortSignal, work: (signal: AbortSignal) => Promise<T>) => Promise<T>;

/** Lets callers with the same key share one piece of work, which stops only when all of them have left. */
export function shareInFlight<T>(): Share<T> {
  const flights = new Map<string, { result: Promise<T>; controller: AbortController; waiting: number }>();
  return async (key, signal, work) => {
    signal.throwIfAborted();
    // A run reads dozens of pages on one signal, which Node 20 would report as a leak.
    setMaxListeners(0, signal);
    const controller = new AbortController();
    const flight = flights.get(key) ?? { result: work(controller.signal), controller, waiting: 0 };
    flights.set(key, flight);
    flight.waiting++;
    try {
      return await untilAborted(flight.result, signal);
    } finally {
      if (--flight.waiting === 0) {
        flights.delete(key);
        if (signal.aborted) flight.controller.abort(signal.reason);
      }
    }
  };
}

function untilAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const stop = (): void => reject(signal.reason);
    signal.addEventListener('abort', stop);
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', stop));
  });
}
