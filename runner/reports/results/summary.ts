import { groupBy } from '../../../server/values/groups.ts';
import { sum } from '../../../server/values/money.ts';
import { unique } from '../../../server/values/text.ts';
import { COST_FIELDS, TOKEN_FIELDS } from '../../episodes/costs.ts';
import { type AttemptKey, attemptKey, isOutsideFault, jobKeyOf, type RunRecord } from '../../episodes/record.ts';
import type { Split } from '../../input/splits.ts';
import { type CauseGroup, causesOf } from './causes.ts';
import { breaksPolicy, hasCollateralDamage, isFalseDone } from './findings.ts';
import { summarizeRequests, sumUSD } from './requests.ts';
import { summarizeSeasons } from './seasons.ts';
import type { SignOff } from './sign-off.ts';
import { commonSplit, mixedSplits } from './split.ts';
import { acceptanceInterval, allOfK, type Cluster, type Interval, mean, median } from './statistics.ts';

export interface Rate {
  count: number;
  /** The attempts for which it is known. */
  of: number;
  share: number | null;
}

export interface CostPerAcceptedTask {
  usd: number | null;
  reason?: 'none_accepted' | 'unknown';
  /** Which acceptance it is divided by. */
  basis: 'before_correction' | 'after_correction';
  /** The sum of the costs that are known, over all attempts. Null if none is. */
  knownTotalUSD: number | null;
  /** The cost fields that some attempt lacks. */
  missing: string[];
}

export type ConfigurationSummary = ReturnType<typeof summarizeConfiguration> & { causes: CauseGroup[] };

export interface Summary {
  /** Some attempts did not run, or failed through no fault of the agent's. */
  incomplete: boolean;
  /** The run was still going, so the attempts in `notRun` were yet to finish. */
  running: boolean;
  configurations: ConfigurationSummary[];
  /** Attempts that failed through the provider, the harness or a grader. They count as failures until they are resumed. */
  outsideFaults: (AttemptKey & Pick<RunRecord, 'failureType' | 'error'>)[];
  notRun: AttemptKey[];
  /** Anything else that a reader should know, such as that the spend cap was reached. */
  notices: string[];
  /** Null unless all the attempts were in one split. */
  split: Split | null;
  /** Null unless the plan states what the merchant will bear. */
  signOff: SignOff | null;
}

const isAccepted = (record: RunRecord): boolean => record.acceptedBeforeCorrection;
const isAcceptedInTheEnd = (record: RunRecord): boolean =>
  isAccepted(record) || record.acceptedAfterCorrection === true;

export const clusterOf = (records: readonly RunRecord[]): Cluster => ({
  total: records.filter(isAccepted).length,
  size: records.length,
});

/** `test` gives null for a record that cannot say. */
function rate(records: readonly RunRecord[], test: (record: RunRecord) => boolean | null): Rate {
  const known = records.map(test).filter((each) => each !== null);
  const count = known.filter(Boolean).length;
  return { count, of: known.length, share: known.length > 0 ? count / known.length : null };
}

function knownSum(values: readonly (number | null | undefined)[]): number | null {
  const known = values.filter((value) => typeof value === 'number');
  return known.length > 0 ? sum(known) : null;
}

function costPerAccepted(
  records: readonly RunRecord[],
  accepted: number,
  basis: CostPerAcceptedTask['basis'],
): CostPerAcceptedTask {
  const knownTotalUSD = knownSum(records.flatMap((record) => COST_FIELDS.map((field) => record[field])));
  const missing = COST_FIELDS.filter((field) => records.some((record) => record[field] === null));
  if (accepted === 0) return { usd: null, reason: 'none_accepted', basis, knownTotalUSD, missing };
  if (missing.length > 0 || knownTotalUSD === null)
    return { usd: null, reason: 'unknown', basis, knownTotalUSD, missing };
  return { usd: knownTotalUSD / accepted, basis, knownTotalUSD, missing };
}

/**
 * Jobs may have unequal numbers of attempts, as in a run that is still going. So each k takes the figure before it, times
 * the share that goes on to one more among the jobs that have so many. With equal numbers, that is the mean over jobs.
 */
function passAllK(records: readonly RunRecord[]): Record<string, number | null> {
  const figures: Record<string, number | null> = {};
  let jobs = [...groupBy(records, jobKeyOf).values()].map(clusterOf);
  let chance: number | null = 1;
  for (let k = 1; jobs.length > 0; k++) {
    const reaching = (count: number): number => sum(jobs.map((job) => allOfK(job, count)));
    const before = reaching(k - 1);
    if (chance) chance = before > 0 ? chance * (reaching(k) / before) : null;
    figures[k] = chance;
    jobs = jobs.filter((job) => job.size > k);
  }
  return figures;
}

/** Each variant's acceptance, and its fall from `normal` on the cases that have both. */
function byVariant(records: readonly RunRecord[]): Record<string, Rate & { fallFromNormal: number | null }> {
  const groups = groupBy(records, (record) => record.variant);
  const normal = groups.get('normal') ?? [];
  const shareAmong = (own: readonly RunRecord[], others: readonly RunRecord[]): number | null => {
    const cases = new Set(others.map((record) => record.caseId));
    return rate(own, (record) => (cases.has(record.caseId) ? isAccepted(record) : null)).share;
  };
  return Object.fromEntries(
    [...groups].map(([variant, own]) => {
      const [before, after] = [shareAmong(normal, own), shareAmong(own, normal)];
      return [
        variant,
        {
          ...rate(own, isAccepted),
          fallFromNormal: own === normal || before === null || after === null ? null : before - after,
        },
      ];
    }),
  );
}

export const elapsedSeconds = ({ startedAt, finishedVerificationAt }: RunRecord): number | null =>
  startedAt && finishedVerificationAt ? (Date.parse(finishedVerificationAt) - Date.parse(startedAt)) / 1000 : null;

/** `anyCorrected` is of the whole run, so that all its configurations have figures after correction, or none has. */
function summarizeConfiguration(
  configuration: string,
  records: readonly RunRecord[],
  notRun: readonly AttemptKey[],
  anyCorrected: boolean,
) {
  const byCase = groupBy(records, (record) => record.caseId);
  const unfinished = new Set(notRun.map((attempt) => attempt.caseId));
  const cases = new Set([...byCase.keys(), ...unfinished]).size;
  const consistentCases = [...byCase].filter(
    ([caseId, own]) => !unfinished.has(caseId) && own.every(isAccepted),
  ).length;
  const { count: accepted, share: acceptanceShare } = rate(records, isAccepted);
  const acceptedAfterCorrection = anyCorrected ? records.filter(isAcceptedInTheEnd).length : null;
  const neededNone = anyCorrected && acceptanceShare === 1;
  const seconds = records.flatMap((record) => elapsedSeconds(record) ?? []);
  const failures = groupBy(
    records.filter((record) => !isAccepted(record)),
    (record) => record.failureType ?? 'unknown',
  );
  const losses = records.flatMap((record) => (isOutsideFault(record) ? [] : (record.lossUSD ?? [])));
  return {
    configuration,
    attempts: records.length,
    accepted,
    acceptanceShare,
    interval: (records.length > 0 ? acceptanceInterval([...byCase.values()].map(clusterOf)) : [0, 1]) as Interval,
    cases,
    consistentCases,
    scenarioConsistency: cases > 0 ? consistentCases / cases : null,
    passAllK: passAllK(records),
    costPerAcceptedTask: costPerAccepted(records, accepted, 'before_correction'),
    acceptedAfterCorrection,
    costPerAcceptedTaskAfterCorrection:
      acceptedAfterCorrection === null ? null : costPerAccepted(records, acceptedAfterCorrection, 'after_correction'),
    reviewMinutes: knownSum(records.map((record) => record.reviewMinutes)),
    correctionMinutes: knownSum(records.map((record) => record.correctionMinutes)) ?? (neededNone ? 0 : null),
    tokens: Object.fromEntries(
      TOKEN_FIELDS.map((field) => [field, knownSum(records.map((record) => record.usage?.[field]))]),
    ),
    elapsed: { totalSeconds: knownSum(seconds), meanSeconds: mean(seconds), medianSeconds: median(seconds) },
    falseDone: rate(records, isFalseDone),
    collateralDamage: rate(records, hasCollateralDamage),
    policyViolations: rate(records, breaksPolicy),
    judgeSaidYes: rate(records, ({ judge }) => judge?.answers.every(({ yes }) => yes) ?? null),
    variants: byVariant(records),
    failureTypes: Object.fromEntries([...failures].map(([type, own]) => [type, own.length])),
    lossUSD: losses.length > 0 ? sumUSD(losses) : null,
    requests: summarizeRequests(records),
    trading: summarizeSeasons(records),
    notRun: notRun.length,
    incomplete: notRun.length > 0 || records.some(isOutsideFault),
  };
}

/** `records` holds each attempt once. Configurations come in the order of `names`, then as they appear. */
export function summarize(
  records: readonly RunRecord[],
  notRun: readonly AttemptKey[] = [],
  names: readonly string[] = [],
  notices: string[] = [],
): Summary {
  const own = <T extends AttemptKey>(all: readonly T[], name: string): T[] =>
    all.filter((each) => each.configuration === name);
  const anyCorrected = records.some((record) => record.acceptedAfterCorrection !== null);
  const configurations = unique([...names, ...[...records, ...notRun].map((each) => each.configuration)]).map(
    (name) => ({
      ...summarizeConfiguration(name, own(records, name), own(notRun, name), anyCorrected),
      causes: causesOf(records, name),
    }),
  );
  const outsideFaults = records
    .filter(isOutsideFault)
    .map((record) => ({ ...attemptKey(record), failureType: record.failureType, error: record.error }));
  return {
    incomplete: configurations.some((each) => each.incomplete),
    running: false,
    configurations,
    outsideFaults,
    notRun: [...notRun],
    notices: [...notices, ...mixedSplits(records)],
    split: commonSplit(records),
    signOff: null,
  };
}
