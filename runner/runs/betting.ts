// Tests by betting, after Waudby-Smith and Ramdas, "Estimating means of bounded random variables by betting". A gambler
// stakes a share of their capital on each shift, at odds that are fair if the agent's rate is just the bound. Capital
// cannot fall below 0, so by Ville's inequality its chance of ever growing 1 / risk times at such odds is at most `risk`.

/** One shift: what went wrong in it, and its requests. The rate is the mean total over the mean size. */
export interface Sample {
  total: number;
  size: number;
}

/** Fixed before the first shift. */
export interface Game {
  /** The most that a total counts for when a rate is shown to be low. */
  cap: number;
  /** A larger sample counts as one of this size, at its own rate. */
  maxSize: number;
}

/** The capital is split among gamblers who each stake a fixed share, so that no one need guess the best. */
const STAKES = Array.from({ length: 8 }, (_, halvings) => 0.99 / 2 ** halvings);
const EVEN = STAKES.map(() => 1 / STAKES.length);
/** Against an agent that seldom errs, the highest stake wins soonest. */
const BOLD = STAKES.map((_, place) => (place === 0 ? 0.8 : 0.2 / (STAKES.length - 1)));

/** `gain` is what a stake of 1 wins on a sample, and is never below -1. */
function samplesToWin(
  samples: readonly Sample[],
  { maxSize }: Game,
  risk: number,
  purses: readonly number[],
  gain: (total: number, size: number) => number,
): number {
  const capital = [...purses];
  for (const [place, { total, size }] of samples.entries()) {
    const won = size > maxSize ? gain((total * maxSize) / size, maxSize) : gain(total, size);
    let all = 0;
    for (let gambler = 0; gambler < STAKES.length; gambler++) {
      capital[gambler] = (capital[gambler] as number) * (1 + (STAKES[gambler] as number) * won);
      all += capital[gambler] as number;
    }
    if (all * risk >= 1) return place + 1;
  }
  return Number.POSITIVE_INFINITY;
}

/** After how many of the samples the rate is shown to be below `rate`. Infinite if it is not. */
export const shownBelowAfter = (samples: readonly Sample[], game: Game, rate: number, risk: number): number =>
  samplesToWin(samples, game, risk, BOLD, (total, size) => (rate * size - Math.min(total, game.cap)) / game.cap);

/** The same for above. This gambler can lose only so much on a sample, so totals need no cap. */
export const shownAboveAfter = (samples: readonly Sample[], game: Game, rate: number, risk: number): number =>
  samplesToWin(samples, game, risk, EVEN, (total, size) => (total - rate * size) / (rate * game.maxSize));

/** Where a test that fails up to some rate, and holds from there on, turns. */
function turningPoint(most: number, holds: (rate: number) => boolean): number {
  let [low, high] = [0, most];
  for (let halvings = 0; halvings < 40; halvings++) {
    const middle = (low + high) / 2;
    if (holds(middle)) high = middle;
    else low = middle;
  }
  return low === 0 ? 0 : high;
}

/** The lowest rate that the agent's is shown to be below. Null if there is none under `most`. */
export function upperBound(samples: readonly Sample[], game: Game, risk: number, most: number): number | null {
  const holds = (rate: number): boolean => Number.isFinite(shownBelowAfter(samples, game, rate, risk));
  return holds(most) ? turningPoint(most, holds) : null;
}

/** The highest rate that the agent's is shown to be above, which may be 0. */
export function lowerBound(samples: readonly Sample[], game: Game, risk: number): number {
  const worst = samples.reduce((most, { total, size }) => Math.max(most, total / size), 0);
  return worst && turningPoint(worst, (rate) => !Number.isFinite(shownAboveAfter(samples, game, rate, risk)));
}
