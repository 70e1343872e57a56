export const MAX_SEED = 2 ** 32 - 1;

/** No agent may be trained on a seed from here up. */
export const FIRST_HELD_OUT_SEED = 1_000_000;

/** How many pasts the seeds below that share, and how many others the held-out ones. */
export const PASTS = 32;

/** The lowest seed with this one's past. */
export const founderOf = (seed: number): number =>
  (seed < FIRST_HELD_OUT_SEED ? 0 : FIRST_HELD_OUT_SEED) + (seed % PASTS);
