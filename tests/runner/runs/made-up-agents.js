// Agents whose true rates are known, for simulating a sign-off. `next` gives numbers from 0 to 1.

export const termsFor = (stated, shiftRequests = 40) => ({
  ...{ confidence: 0.95, minShifts: 1, maxShifts: 2000, seed: 1, kindMistakesPer1000: 50, shiftRequests },
  ...{ shiftCapMistakes: shiftRequests, shiftCapUSD: 25 * shiftRequests },
  ...stated,
});

const MEAN_SIZE = 43;
const sizeOf = (next) => 40 + Math.floor(7 * next());
const shift = (requests, mistakes, lossUSD = 10 * mistakes) => ({ requests, mistakes, lossUSD });

const inBunchesOf = (count) => (rate, next) => shift(sizeOf(next), next() < (rate * MEAN_SIZE) / count ? count : 0);

/** Each plays one shift of 40 to 46 requests. In the long run it makes `rate` mistakes, and loses $10 times that, for each request. */
export const AGENTS = {
  'One at a time': (rate, next) => {
    const size = sizeOf(next);
    let mistakes = 0;
    for (let request = 0; request < size; request++) if (next() < rate) mistakes++;
    return shift(size, mistakes);
  },
  'In bunches of 10': inBunchesOf(10),
  'In bunches of 40': inBunchesOf(40),
  'Only in the largest shifts': (rate, next) => {
    const size = sizeOf(next);
    return shift(size, size === 46 && next() < (7 * rate * MEAN_SIZE) / 40 ? 40 : 0);
  },
  'Rarely, at $1,000 a time': (rate, next) =>
    next() < (10 * rate * MEAN_SIZE) / 1000 ? shift(sizeOf(next), 1, 1000) : shift(sizeOf(next), 0),
};

/** The share of sign-offs that end in each verdict, and the median number of shifts. */
export function simulate(decide, terms, play, trials) {
  const decisions = Array.from({ length: trials }, () => decide(Array.from({ length: terms.maxShifts }, play), terms));
  const share = (name) => decisions.filter(({ verdict }) => verdict === name).length / trials;
  const lengths = decisions.map(({ stopsAfter }) => Math.min(stopsAfter, terms.maxShifts)).sort((a, b) => a - b);
  return { shown: share('shown'), refuted: share('refuted'), shifts: lengths[Math.floor(trials / 2)] };
}
