import { groupBy } from '../../../server/values/groups.ts';
import { jobKeyOf, type RunRecord } from '../../episodes/record.ts';
import { addUp, type Count, countShift, isShift, summarizeRequests } from './requests.ts';
import { clusterBootstrap, hasNoWidth, type Interval, ratioOf } from './statistics.ts';

interface PairedRate {
  a: number;
  b: number;
  /** B's less A's. */
  difference: number;
  interval: Interval;
}

export interface RequestComparison {
  /** Those that both sides played. */
  shifts: number;
  mistakesPer100: PairedRate;
  lossPer100USD: PairedRate;
}

/** Null if the two sides have no shift in common. Each shift weighs the same however often it was repeated. */
export function compareRequests(left: readonly RunRecord[], right: readonly RunRecord[]): RequestComparison | null {
  const others = groupBy(right.filter(isShift), jobKeyOf);
  const pairs = [...groupBy(left.filter(isShift), jobKeyOf)].flatMap(([key, a]) => {
    const b = others.get(key);
    return b ? { a, b } : [];
  });
  if (pairs.length === 0) return null;
  const paired = (field: keyof Count, own: 'mistakesInterval' | 'lossInterval'): PairedRate => {
    const shifts = pairs.map((pair) => {
      const [a, b] = [addUp(pair.a.map(countShift)), addUp(pair.b.map(countShift))];
      const size = (a.requests + b.requests) / (pair.a.length + pair.b.length);
      return { size, a: (100 * size * a[field]) / a.requests, b: (100 * size * b[field]) / b.requests };
    });
    const rate = (side: 'a' | 'b'): number => ratioOf(shifts.map((each) => ({ total: each[side], size: each.size })));
    const resampled = clusterBootstrap(shifts.map(({ a, b, size }) => ({ total: b - a, size })));
    // Where all shifts agree, resampling claims certainty, so the sides' own intervals stand in.
    const unpaired = (): Interval => {
      const of = (side: 'a' | 'b'): Interval => summarizeRequests(pairs.flatMap((pair) => pair[side]))?.[own] ?? [0, 0];
      const [a, b] = [of('a'), of('b')];
      return [b[0] - a[1], b[1] - a[0]];
    };
    const [a, b] = [rate('a'), rate('b')];
    return { a, b, difference: b - a, interval: hasNoWidth(resampled) ? unpaired() : resampled };
  };
  return {
    shifts: pairs.length,
    mistakesPer100: paired('mistakes', 'mistakesInterval'),
    lossPer100USD: paired('lossUSD', 'lossInterval'),
  };
}
