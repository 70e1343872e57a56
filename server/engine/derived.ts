import type { State } from '../store/state.ts';
import { LruCache } from '../values/lru-cache.ts';

const numbers = new WeakMap<State, number>();
let states = 0;

// One cache for all states, so that it does not grow with the number of episodes.
const values = new LruCache<string, unknown>(128);

/** Remembers what `make` works out from the state alone. `name` must tell it from all else that is derived from that state. */
export function derived<T>(state: State, name: string, make: () => T): T {
  if (!numbers.has(state)) numbers.set(state, ++states);
  return values.get(`${numbers.get(state)} ${name}`, make) as T;
}
