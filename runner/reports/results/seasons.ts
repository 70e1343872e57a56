// The figures of attempts at a season of trading.

import { groupBy } from '../../../server/values/groups.ts';
import { isOutsideFault, jobKeyOf, type RunRecord } from '../../episodes/record.ts';
import { sumUSD } from './requests.ts';
import { type Estimate, estimateMean, mean } from './statistics.ts';

export type SeasonRecord = RunRecord & { profitUSD: number; tradingScore: number };
export type Trading = NonNullable<RunRecord['trading']>;
export type Shortfall = Trading['shortfallUSD'];

export const isSeason = (record: RunRecord): record is SeasonRecord =>
  typeof record.tradingScore === 'number' && typeof record.profitUSD === 'number' && !isOutsideFault(record);

export interface SeasonFigures {
  seasons: number;
  seeds: number;
  /** Of the seasons. They count in the means all the same. */
  rejected: number;
  tradingScore: Estimate;
  profitUSD: Estimate;
  /** These three are means, and null unless every record has its `trading`. */
  simpleUSD: number | null;
  informedUSD: number | null;
  shortfallUSD: Shortfall | null;
}

/** A seed's variants and repeats share one market, so they make one value, and each seed weighs the same. */
function overSeeds<T extends { seed: number | null }>(all: readonly T[], read: (each: T) => number): Estimate {
  const seeds = groupBy(all, (each) => (each.seed === null ? `unknown ${all.indexOf(each)}` : `${each.seed}`));
  return estimateMean([...seeds.values()].map((own) => mean(own.map(read)) ?? 0));
}

const countSeeds = (all: readonly { seed: number | null }[]): number =>
  new Set(all.map((each) => each.seed ?? each)).size;

/** Null if none of the records is a scored season. */
export function summarizeSeasons(all: readonly RunRecord[]): SeasonFigures | null {
  const records = all.filter(isSeason);
  if (records.length === 0) return null;
  const detailed = records.flatMap(({ seed, trading }) => (trading ? { seed, ...trading } : []));
  const isDetailed = detailed.length === records.length;
  const profit = (policy: 'simple' | 'informed'): number | null =>
    isDetailed ? overSeeds(detailed, ({ weeklyProfitUSD }) => sumUSD(weeklyProfitUSD[policy])).mean : null;
  const part = (name: keyof Shortfall): number => overSeeds(detailed, ({ shortfallUSD }) => shortfallUSD[name]).mean;
  return {
    seasons: records.length,
    seeds: countSeeds(records),
    rejected: records.filter((record) => !record.acceptedBeforeCorrection).length,
    tradingScore: overSeeds(records, (record) => record.tradingScore),
    profitUSD: overSeeds(records, (record) => record.profitUSD),
    simpleUSD: profit('simple'),
    informedUSD: profit('informed'),
    shortfallUSD: isDetailed
      ? {
          lostSales: part('lostSales'),
          price: part('price'),
          holding: part('holding'),
          freight: part('freight'),
          leftover: part('leftover'),
        }
      : null,
  };
}

export interface PairedMean {
  a: number;
  b: number;
  /** B's less A's. */
  difference: number;
  interval: Estimate['interval'];
}

export interface SeasonComparison {
  /** Those on which both sides played the same job. */
  seeds: number;
  tradingScore: PairedMean;
  profitUSD: PairedMean;
}

/** Null if the two sides have no season in common. */
export function compareSeasons(left: readonly RunRecord[], right: readonly RunRecord[]): SeasonComparison | null {
  const others = groupBy(right.filter(isSeason), jobKeyOf);
  const pairs = [...groupBy(left.filter(isSeason), jobKeyOf)].flatMap(([key, a]) => {
    const b = others.get(key);
    return b ? { seed: a[0]?.seed ?? null, a, b } : [];
  });
  if (pairs.length === 0) return null;
  const paired = (field: 'tradingScore' | 'profitUSD'): PairedMean => {
    const of = (records: readonly SeasonRecord[]): number => mean(records.map((record) => record[field])) ?? 0;
    const { mean: difference, interval } = overSeeds(pairs, ({ a, b }) => of(b) - of(a));
    return {
      a: overSeeds(pairs, ({ a }) => of(a)).mean,
      b: overSeeds(pairs, ({ b }) => of(b)).mean,
      difference,
      interval,
    };
  };
  return { seeds: countSeeds(pairs), tradingScore: paired('tradingScore'), profitUSD: paired('profitUSD') };
}
