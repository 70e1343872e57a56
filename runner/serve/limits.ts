import { availableParallelism } from 'node:os';
import { UsageError } from '../system/errors.ts';

/** What a server of episodes allows. Past a count, a request is refused with 429. */
export interface Limits {
  /** Live episodes. */
  maxEpisodes: number;
  /** Episodes whose `stepUrl` has a browser context open. */
  maxPages: number;
  /** An episode that gets no request for this long is deleted. 0 keeps it. */
  idleSeconds: number;
  /** Fresh browser contexts to keep ready, once one has been needed. They are not counted in `maxPages`. */
  warmPages: number;
  /** Threads that build stores, set up jobs and run large imports. With 0, all that is done between requests. */
  threads: number;
}

export const DEFAULT_LIMITS: Limits = {
  maxEpisodes: 5000,
  maxPages: 64,
  idleSeconds: 0,
  warmPages: 1,
  threads: availableParallelism(),
};

/** The least and the most of each. */
export const LIMIT_RANGES: Record<keyof Limits, [low: number, high: number]> = {
  maxEpisodes: [1, 1_000_000],
  maxPages: [1, 4096],
  idleSeconds: [0, 1_000_000],
  warmPages: [0, 64],
  threads: [0, 4096],
};

/** Checks the limits that a program gave. The command line checks its own as it reads the flags. */
export function limitsFrom(given: Partial<Limits>): Limits {
  const limits = { ...DEFAULT_LIMITS };
  for (const [name, [low, high]] of Object.entries(LIMIT_RANGES) as [keyof Limits, [number, number]][]) {
    limits[name] = given[name] ?? limits[name];
    if (!Number.isInteger(limits[name]) || limits[name] < low || limits[name] > high)
      throw new UsageError(`${name} must be a whole number from ${low} to ${high}.`);
  }
  return limits;
}
