import { hasPages } from '../../server/episodes/episodes.ts';
import { layoutFor } from '../../server/episodes/layouts.ts';
import { groupBy } from '../../server/values/groups.ts';
import { sum } from '../../server/values/money.ts';
import { plural, unique } from '../../server/values/text.ts';
import { UsageError } from '../errors.ts';
import { differences } from '../runs/pins.ts';
import { isOutsideFault, jobKeyOf, type RunRecord } from '../runs/record.ts';
import type { Results } from './results.ts';
import { clusterBootstrap, hasNoWidth, type Interval, mean, ratioOf, wilson } from './statistics.ts';
import { clusterOf } from './summary.ts';

export interface Side {
  results: Results;
  configuration: string;
}

export interface Comparison {
  a: { name: string; acceptanceShare: number };
  b: { name: string; acceptanceShare: number };
  /** Jobs (a case, variant and seed) that both sides attempted. All figures are over these. */
  pairs: number;
  cases: number;
  /** B's share less A's. */
  difference: number;
  interval: Interval;
  /** The cases in which the sides differ. */
  byCase: { caseId: string; difference: number }[];
  warnings: string[];
}

const recordsOf = ({ results, configuration }: Side): RunRecord[] =>
  results.records.filter((record) => record.configuration === configuration);

function pinWarnings({ results: { run: a } }: Side, { results: { run: b } }: Side): string[] {
  if (!a || !b) return ['A bare file of records has no pins, so the two sides may have run different versions.'];
  const shared = a.plan.cases.filter((id) => b.plan.cases.includes(id));
  const seeds = a.plan.seeds.filter((seed) => b.plan.seeds.includes(seed));
  const conditions = ({ pins, plan }: typeof a): object => ({
    ...pins,
    scenarios: Object.fromEntries(shared.map((id) => [id, pins.scenarios[id]])),
    interface: plan.interface,
    layouts: hasPages(plan.interface) ? seeds.map((seed) => layoutFor(seed, plan.layout)) : undefined,
    viewport: plan.viewport,
    scale: plan.scale,
    budgets: plan.budgets,
    judge: plan.judge?.counts ? plan.judge.model : undefined,
  });
  return differences(conditions(a), conditions(b)).map((each) => `The pins differ in ${each}.`);
}

/**
 * Where every case gives the same difference, resampling claims certainty. Wilson's bound then says what share of
 * further cases could still differ, and the interval lets those go either way.
 */
function intervalWithoutSpread(difference: number, cases: number): Interval {
  const [alike] = wilson(1, cases);
  return [difference * alike - (1 - alike), difference * alike + (1 - alike)];
}

export function compareSides(a: Side, b: Side): Comparison {
  const caseless = [a, b].find((side) => side.results.caseless);
  if (caseless)
    throw new UsageError(`The records in ${caseless.results.title} have no caseId, so they cannot be paired.`);
  const jobsOf = (side: Side) => groupBy(recordsOf(side), jobKeyOf);
  const [left, right] = [jobsOf(a), jobsOf(b)];
  const pairs = [...left].flatMap(([key, own]) => {
    const other = right.get(key);
    return other ? { caseId: own[0]?.caseId ?? '', a: ratioOf([clusterOf(own)]), b: ratioOf([clusterOf(other)]) } : [];
  });
  if (pairs.length === 0)
    throw new UsageError('The two sides have no case, variant and seed in common, so nothing can be paired.');

  const cases = [...groupBy(pairs, (pair) => pair.caseId)].map(([caseId, own]) => ({
    caseId,
    total: sum(own.map((pair) => pair.b - pair.a)),
    size: own.length,
  }));
  const difference = ratioOf(cases);
  const interval = clusterBootstrap(cases);
  const unpaired = left.size + right.size - 2 * pairs.length;
  const faults = [a, b].flatMap(recordsOf).filter(isOutsideFault).length;
  const name = (side: Side): string => `${side.results.title}#${side.configuration}`;
  return {
    a: { name: name(a), acceptanceShare: mean(pairs.map((pair) => pair.a)) ?? 0 },
    b: { name: name(b), acceptanceShare: mean(pairs.map((pair) => pair.b)) ?? 0 },
    pairs: pairs.length,
    cases: cases.length,
    difference,
    interval: hasNoWidth(interval) ? intervalWithoutSpread(difference, cases.length) : interval,
    byCase: cases
      .filter(({ total }) => Math.abs(total) > 1e-12)
      .map(({ caseId, total, size }) => ({ caseId, difference: total / size })),
    warnings: [
      ...pinWarnings(a, b),
      ...unique(
        [a, b].flatMap(({ results }) => results.summary.notices.map((notice) => `${results.title}: ${notice}`)),
      ),
      ...(unpaired > 0 ? [`Left out: ${plural(unpaired, 'job')} that only one side attempted.`] : []),
      ...(faults > 0
        ? [`Counted as failures: ${plural(faults, 'attempt')} that failed through no fault of the agent's.`]
        : []),
    ],
  };
}
