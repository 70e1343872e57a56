import { hasPages } from '../../../server/episodes/episodes.ts';
import { groupBy } from '../../../server/values/groups.ts';
import { plural, unique } from '../../../server/values/text.ts';
import { type AttemptKey, attemptKey, isOutsideFault, jobKeyOf, type RunRecord } from '../../episodes/record.ts';
import { layoutIn } from '../../input/splits.ts';
import { differences } from '../../runs/pins.ts';
import { UsageError } from '../../system/errors.ts';
import { compareRequests, type RequestComparison } from './compare-requests.ts';
import { inNaturalOrder } from './figures.ts';
import { differenceOver, type Finding, type PairedJob, pairedTest, signOf } from './paired-test.ts';
import { compareSeasons, type SeasonComparison } from './seasons.ts';
import { recordsOf, type Side } from './side.ts';
import { clusterBootstrap, hasNoWidth, type Interval, mean, ratioOf, wilson } from './statistics.ts';

export type Job = PairedJob & Pick<AttemptKey, 'variant' | 'seed'>;

export interface Comparison {
  a: { name: string; acceptanceShare: number };
  b: { name: string; acceptanceShare: number };
  /** Jobs (a case, variant and seed) that both sides attempted. All figures are over these. */
  pairs: number;
  cases: number;
  /** B's share less A's. */
  difference: number;
  /** For other cases like these. */
  interval: Interval;
  /** On the jobs that were run. */
  test: Finding;
  /** Null if there is none in what was graded, but the attempts that B lacks could hide one. */
  regression: boolean | null;
  /** The cases in which the sides differ. */
  byCase: ({ caseId: string; difference: number } & Finding)[];
  /** The jobs in which B was accepted less often than A, and more often. The largest changes come first. */
  broke: Job[];
  mended: Job[];
  /** Null if the sides have no shift in common. */
  requests: RequestComparison | null;
  /** Null if the sides have no season in common. */
  trading: SeasonComparison | null;
  warnings: string[];
}

function pinWarnings({ results: { run: a } }: Side, { results: { run: b } }: Side): string[] {
  if (!a || !b) return ['A bare file of records has no pins, so the two sides may have run different versions.'];
  const shared = a.plan.cases.filter((id) => b.plan.cases.includes(id));
  const seeds = a.plan.seeds.filter((seed) => b.plan.seeds.includes(seed));
  const conditions = ({ pins, plan }: typeof a): object => ({
    ...pins,
    scenarios: Object.fromEntries(shared.map((id) => [id, pins.scenarios[id]])),
    interface: plan.interface,
    mcpTools: plan.interface === 'mcp' ? (plan.mcpTools ?? 'common') : undefined,
    split: plan.split,
    layouts: hasPages(plan.interface) ? seeds.map((seed) => layoutIn(plan.split, seed, plan.layout)) : undefined,
    viewport: plan.viewport,
    scale: plan.scale,
    browserSettings: plan.browser,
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

type Attempt = AttemptKey & { acceptedBeforeCorrection?: boolean };

function pairJobs(a: readonly Attempt[], b: readonly Attempt[]): Job[] {
  const others = groupBy(b, jobKeyOf);
  const tally = (own: readonly Attempt[]): Job['a'] => ({
    total: own.filter((each) => each.acceptedBeforeCorrection).length,
    size: own.length,
  });
  return [...groupBy(a, jobKeyOf)]
    .sort(([one], [other]) => inNaturalOrder(one, other))
    .flatMap(([key, own]) => {
      const [{ caseId, variant, seed }, other] = [own[0] as Attempt, others.get(key)];
      return other ? { caseId, variant, seed, a: tally(own), b: tally(other) } : [];
    });
}

const changed = (jobs: readonly Job[], way: 1 | -1): Job[] =>
  jobs
    .filter((job) => signOf(differenceOver([job])) === way)
    .sort((one, other) => way * (differenceOver([other]) - differenceOver([one])));

export function compareSides(a: Side, b: Side): Comparison {
  const caseless = [a, b].find((side) => side.results.caseless);
  if (caseless)
    throw new UsageError(`The records in ${caseless.results.title} have no caseId, so they cannot be paired.`);
  const gradedOf = (side: Side): RunRecord[] => recordsOf(side).filter((record) => !isOutsideFault(record));
  const [left, right] = [gradedOf(a), gradedOf(b)];
  const faults = [a, b].flatMap(recordsOf).filter(isOutsideFault).length;
  const leftOut = `Left out: ${plural(faults, 'attempt')} that failed through no fault of the agent's.`;
  const jobs = pairJobs(left, right);
  if (jobs.length === 0) {
    throw new UsageError(
      `The two sides have no case, variant and seed in common, so nothing can be paired.${faults > 0 ? ` ${leftOut}` : ''}`,
    );
  }

  const byCase = [...groupBy(jobs, (job) => job.caseId)].map(([caseId, own]) => ({
    caseId,
    difference: differenceOver(own),
    size: own.length,
  }));
  const difference = differenceOver(jobs);
  const interval = clusterBootstrap(byCase.map(({ difference, size }) => ({ total: difference * size, size })));
  const { cases: findings, regression, ...test } = pairedTest(jobs);
  const planned = [
    ...recordsOf(b),
    ...b.results.summary.notRun.filter((each) => each.configuration === b.configuration).map(attemptKey),
  ];
  const couldHideOne = (): boolean => planned.length > right.length && pairedTest(pairJobs(left, planned)).regression;
  const unpaired = new Set([...left, ...right].map(jobKeyOf)).size - jobs.length;
  const describe = (side: Side, key: 'a' | 'b'): Comparison['a'] => ({
    name: `${side.results.title}#${side.configuration}`,
    acceptanceShare: mean(jobs.map((job) => ratioOf([job[key]]))) ?? 0,
  });
  return {
    a: describe(a, 'a'),
    b: describe(b, 'b'),
    pairs: jobs.length,
    cases: byCase.length,
    difference,
    interval: hasNoWidth(interval) ? intervalWithoutSpread(difference, byCase.length) : interval,
    test,
    regression: !regression && couldHideOne() ? null : regression,
    byCase: byCase.flatMap(({ caseId, difference }) => {
      const finding = findings.get(caseId);
      return finding && signOf(difference) !== 0 ? { caseId, difference, ...finding } : [];
    }),
    broke: changed(jobs, -1),
    mended: changed(jobs, 1),
    requests: compareRequests(left, right),
    trading: compareSeasons(left, right),
    warnings: [
      ...pinWarnings(a, b),
      ...unique(
        [a, b].flatMap(({ results }) => results.summary.notices.map((notice) => `${results.title}: ${notice}`)),
      ),
      ...(unpaired > 0 ? [`Left out: ${plural(unpaired, 'job')} that only one side attempted.`] : []),
      ...(faults > 0 ? [leftOut] : []),
    ],
  };
}
