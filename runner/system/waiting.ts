import { Countdown } from './countdown.ts';

/** The promise's value, or undefined if it fails or takes longer. For tidying up, which must never hang a run. */
export async function bestEffort<T>(work: Promise<T> | undefined, milliseconds: number): Promise<T | undefined> {
  let countdown: Countdown | undefined;
  const late = new Promise<undefined>((resolve) => {
    countdown = new Countdown(milliseconds, () => resolve(undefined));
  });
  try {
    return await Promise.race([work?.catch(() => undefined), late]);
  } finally {
    countdown?.cancel();
  }
}

export function whenAborted(signal: AbortSignal): Promise<undefined> {
  return new Promise((resolve) => {
    if (signal.aborted) resolve(undefined);
    else signal.addEventListener('abort', () => resolve(undefined), { once: true });
  });
}

/** Fails as soon as the signal is aborted, whether or not the work ever ends. */
export function unlessAborted<T>(signal: AbortSignal, work: () => Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const onAbort = (): void => reject(signal.reason);
    signal.addEventListener('abort', onAbort);
    work()
      .then(resolve, reject)
      .finally(() => signal.removeEventListener('abort', onAbort));
  });
}

/** Works through the items in order, `limit` at a time. The first failure stops new work and is thrown once the rest has ended. */
export async function inParallel<T>(
  items: readonly T[],
  limit: number,
  work: (item: T) => Promise<void>,
): Promise<void> {
  const queue = [...items].reverse();
  const failures: unknown[] = [];
  const worker = async (): Promise<void> => {
    while (queue.length > 0 && failures.length === 0)
      await work(queue.pop() as T).catch((error) => failures.push(error));
  };
  await Promise.all(Array.from({ length: limit }, worker));
  if (failures.length > 0) throw failures[0];
}
