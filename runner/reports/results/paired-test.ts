import { groupBy } from '../../../server/values/groups.ts';
import { sum } from '../../../server/values/money.ts';
import type { Cluster } from './statistics.ts';

/** How both sides did at one job. */
export interface PairedJob {
  caseId: string;
  a: Cluster;
  b: Cluster;
}

export interface Finding {
  /** Two-sided. */
  p: number;
  /** Null where chance explains it. */
  change: 'fall' | 'rise' | null;
}

export interface PairedTest extends Finding {
  /** Each case by itself, with `p` multiplied by the number of cases that could have differed. */
  cases: Map<string, Finding>;
  /** B is lower in all, and that fall or one case's is beyond chance. */
  regression: boolean;
}

/** The chance of each count, from `least` up. */
interface Distribution {
  least: number;
  chances: number[];
}

const LEVEL = 0.05;

/** Tails below this are dropped, which keeps a sum over many jobs short. */
const NEGLIGIBLE = 1e-30;

function trimmed(least: number, chances: number[]): Distribution {
  const counts = (chance: number): boolean => chance > NEGLIGIBLE;
  const first = chances.findIndex(counts);
  return { least: least + first, chances: chances.slice(first, chances.findLastIndex(counts) + 1) };
}

/** How many of a job's accepted attempts fall to B if they are dealt out at random: the hypergeometric distribution. */
function dealtToB({ a, b }: PairedJob): Distribution {
  const accepted = a.total + b.total;
  const least = Math.max(0, accepted - a.size);
  const logs = [0];
  for (let count = least; count < Math.min(accepted, b.size); count++) {
    const ratio = ((accepted - count) * (b.size - count)) / ((count + 1) * (a.size - accepted + count + 1));
    logs.push((logs.at(-1) ?? 0) + Math.log(ratio));
  }
  const peak = logs.reduce((most, each) => Math.max(most, each));
  const weights = logs.map((each) => Math.exp(each - peak));
  const whole = sum(weights);
  return trimmed(
    least,
    weights.map((each) => each / whole),
  );
}

function sumOf(parts: readonly Distribution[]): Distribution {
  if (parts.length < 2) return parts[0] ?? { least: 0, chances: [1] };
  const half = Math.floor(parts.length / 2);
  const [left, right] = [sumOf(parts.slice(0, half)), sumOf(parts.slice(half))];
  const chances = Array<number>(left.chances.length + right.chances.length - 1).fill(0);
  left.chances.forEach((one, i) => {
    right.chances.forEach((other, j) => {
      chances[i + j] = (chances[i + j] ?? 0) + one * other;
    });
  });
  return trimmed(left.least + right.least, chances);
}

/** B's share less A's, with each job counting once. */
export const differenceOver = (jobs: readonly PairedJob[]): number =>
  sum(jobs.map(({ a, b }) => b.total / b.size - a.total / a.size)) / jobs.length;

export const signOf = (difference: number): number => (Math.abs(difference) > 1e-12 ? Math.sign(difference) : 0);

function testJobs(jobs: readonly PairedJob[], tests = 1): Finding {
  const { least, chances } = sumOf(jobs.map(dealtToB));
  const seen = sum(jobs.map(({ b }) => b.total)) - least;
  const [asFew, asMany] = [sum(chances.filter((_, at) => at <= seen)), sum(chances.filter((_, at) => at >= seen))];
  const p = Math.min(1, 2 * Math.max(NEGLIGIBLE, Math.min(asFew, asMany)) * tests);
  const way = asFew < asMany ? -1 : 1;
  // Where jobs have unequal numbers of attempts, the count and the share can point different ways.
  const isShown = p < LEVEL && signOf(differenceOver(jobs)) === way;
  return { p, change: isShown ? (way < 0 ? 'fall' : 'rise') : null };
}

const isMixed = ({ a, b }: PairedJob): boolean => a.total + b.total > 0 && a.total + b.total < a.size + b.size;

/**
 * The exact Cochran-Mantel-Haenszel test, with a stratum for each job. It is McNemar's test where jobs have one attempt,
 * and Fisher's for one job. Cases are also tested by themselves, since the noise of the rest can hide one that broke.
 * Each of the two sees a false fall at most 2.5% of the time.
 */
export function pairedTest(jobs: readonly PairedJob[]): PairedTest {
  const byCase = [...groupBy(jobs, (job) => job.caseId)].filter(([, own]) => own.some(isMixed));
  const cases = new Map(byCase.map(([caseId, own]) => [caseId, testJobs(own, byCase.length)]));
  const whole = testJobs(jobs);
  const fell = [whole, ...cases.values()].some(({ change }) => change === 'fall');
  return { ...whole, cases, regression: fell && signOf(differenceOver(jobs)) < 0 };
}
