import { setImmediate } from 'node:timers/promises';

/** In milliseconds: about as long as a request takes. */
const TURN = 0.3;

let worked = 0;

/** As `map`, for work that must not hold up the server: whatever is waiting gets a turn between the items. */
export async function paced<T, R>(items: readonly T[], work: (item: T, index: number) => R): Promise<R[]> {
  const results: R[] = [];
  for (const [index, item] of items.entries()) {
    const start = performance.now();
    results.push(work(item, index));
    worked += performance.now() - start;
    if (worked < TURN) continue;
    worked = 0;
    await setImmediate();
  }
  return results;
}
