import { sum } from '../../../server/values/money.ts';
import { Random } from '../../../server/values/random.ts';

export type Interval = [low: number, high: number];

/** A case's part in a ratio: its attempts, and what they add up to. */
export interface Cluster {
  total: number;
  size: number;
}

const Z_95 = 1.959963984540054;
const RESAMPLES = 10_000;

export const ratioOf = (clusters: readonly Cluster[]): number =>
  sum(clusters.map((each) => each.total)) / sum(clusters.map((each) => each.size));

/** Wilson's 95% score interval for a share seen in `n` trials. */
export function wilson(share: number, n: number): Interval {
  const spread = Z_95 ** 2 / n;
  const middle = (share + spread / 2) / (1 + spread);
  const half = Math.sqrt(spread * share * (1 - share) + spread ** 2 / 4) / (1 + spread);
  return [share === 0 ? 0 : middle - half, share === 1 ? 1 : middle + half];
}

/** The 95% percentile interval of the ratio when whole clusters are drawn with replacement. The same data give the same interval, in any order. */
export function clusterBootstrap(given: readonly Cluster[], resamples = RESAMPLES): Interval {
  const clusters = given.toSorted((a, b) => a.total - b.total || a.size - b.size);
  const random = new Random('bootstrap');
  const ratios = new Float64Array(resamples).map(() => {
    let [total, size] = [0, 0];
    for (let draw = 0; draw < clusters.length; draw++) {
      const cluster = random.pick(clusters);
      total += cluster.total;
      size += cluster.size;
    }
    return total / size;
  });
  ratios.sort();
  return [ratios[resamples * 0.025] ?? 0, ratios[resamples * 0.975 - 1] ?? 0];
}

export const hasNoWidth = ([low, high]: Interval): boolean => high - low < 1e-12;

/** Resamples whole cases, as a case's variants and repeats are not independent. Where all cases agree, that claims certainty, so Wilson's interval over cases stands in. */
export function acceptanceInterval(cases: readonly Cluster[]): Interval {
  const interval = clusterBootstrap(cases);
  return hasNoWidth(interval) ? wilson(ratioOf(cases), cases.length) : interval;
}

/** The unbiased estimate that k attempts in a row all pass: C(passed, k) / C(size, k). */
export function allOfK({ total: passed, size }: Cluster, k: number): number {
  let chance = 1;
  for (let draw = 0; draw < k; draw++) chance *= Math.max(0, passed - draw) / (size - draw);
  return chance;
}

export const mean = (values: readonly number[]): number | null =>
  values.length > 0 ? sum(values) / values.length : null;

export function median(values: readonly number[]): number | null {
  const sorted = values.toSorted((a, b) => a - b);
  return mean(sorted.slice(Math.floor((sorted.length - 1) / 2), Math.floor(sorted.length / 2) + 1));
}

/** The 97.5th percentile of Student's t: from the table up to 4 degrees of freedom, and then by Fisher's expansion, to two decimals. */
function studentT(freedom: number): number {
  const z = Z_95;
  const terms = [
    (z ** 3 + z) / 4,
    (5 * z ** 5 + 16 * z ** 3 + 3 * z) / 96,
    (3 * z ** 7 + 19 * z ** 5 + 17 * z ** 3 - 15 * z) / 384,
  ];
  return (
    [12.706, 4.303, 3.182, 2.776][freedom - 1] ?? z + sum(terms.map((term, index) => term / freedom ** (index + 1)))
  );
}

export interface Estimate {
  mean: number;
  /** Null with one value, which shows no spread. */
  interval: Interval | null;
}

/** The mean of at least one value, with Student's 95% interval. Resampling would be far too narrow with a few values. */
export function estimateMean(values: readonly number[]): Estimate {
  const middle = sum(values) / values.length;
  const freedom = values.length - 1;
  if (freedom === 0) return { mean: middle, interval: null };
  const variance = sum(values.map((value) => (value - middle) ** 2)) / freedom;
  const half = studentT(freedom) * Math.sqrt(variance / values.length);
  return { mean: middle, interval: [middle - half, middle + half] };
}
