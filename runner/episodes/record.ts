import { z } from 'zod';
import type { GradingCase } from '../../graders/case.ts';
import { type Check, checkSchema, GROUPS, type Group } from '../../graders/check.ts';
import { progressOf } from '../../graders/progress/progress.ts';
import { type Tally, tally } from '../../graders/requests/tally.ts';
import { judgment } from '../../graders/rubric.ts';
import { type Scoring, scoring } from '../../graders/trading/score.ts';
import { allPassed } from '../../graders/verdict.ts';
import { REPORT_STATUSES, usage } from '../../server/episodes/report.ts';
import { firstCaused, listChecks } from './listed-checks.ts';

/** Of `run.json`, the run records and the attempts' folders. */
export const FORMAT_VERSION = 1;

/** Not the agent's doing. */
const OUTSIDE_FAULTS = ['provider', 'harness', 'grader'] as const;
export const FAILURE_TYPES = [...GROUPS, 'timeout', 'budget', 'agent_crash', ...OUTSIDE_FAULTS] as const;
export type FailureType = (typeof FAILURE_TYPES)[number];

const flag = z.boolean().nullable();
const amount = z.number().nonnegative().nullable();

/** One attempt. What is unknown is null, never 0. */
export const runRecord = z.object({
  formatVersion: z.int(),
  caseId: z.string(),
  variant: z.string(),
  seed: z.int().nullable(),
  repeat: z.int().nullable(),
  interface: z.string().nullable(),
  /** A stored record without one was made in `classic`. */
  layout: z.string().nullable().default('classic'),
  /** The split that it was started in, if any. */
  split: z.string().nullable().default(null),
  configuration: z.string(),
  modelVersion: z.string().nullable(),
  toolVersions: z.record(z.string(), z.string()).nullable(),
  startedAt: z.string().nullable(),
  finishedVerificationAt: z.string().nullable(),
  outputPass: flag,
  statePass: flag,
  authorizationPass: flag,
  visualPass: flag,
  acceptedBeforeCorrection: z.boolean(),
  acceptedAfterCorrection: flag,
  /** Null after a fault that is not the agent's. */
  reward: z.literal([0, 1]).nullable(),
  /** From 0 for doing nothing to 1 for an accepted attempt, or a season's score within those bounds. Null where `reward` is, or if the work was not graded. */
  progress: z.number().min(0).max(1).nullable().default(null),
  checks: z.array(checkSchema),
  /** Null if `checks` has them all. */
  checksLeftOut: z.object({ passed: z.int(), failed: z.int() }).nullable().default(null),
  checksPassedShare: amount,
  /** These four are null unless the job is made of requests, and was graded. */
  requests: tally.shape.requests.nullable().default(null),
  strays: tally.shape.strays.nullable().default(null),
  lossUSD: amount.default(null),
  questions: tally.shape.questions.nullable().default(null),
  /** These three are null unless the job is a season of trading, and was graded. */
  profitUSD: scoring.shape.profitUSD.nullable().default(null),
  tradingScore: scoring.shape.tradingScore.nullable().default(null),
  trading: scoring.shape.trading.nullable().default(null),
  /** A judge's answers. Null with no judge, or no question for one. */
  judge: judgment.nullable().default(null),
  privateEvidenceReference: z.string().nullable(),
  /** One of `FAILURE_TYPES`, unless the record was made elsewhere. */
  failureType: z.string().nullable(),
  /** What became of an outside agent's word that its provider failed. Null if it said no such thing. */
  providerClaim: z.enum(['upheld', 'overruled']).nullable().default(null),
  /** Why the attempt did not run or could not be graded to its end. */
  error: z.string().nullable(),
  /** Something amiss that did not fail the attempt, such as a malformed final report. */
  notice: z.string().nullable(),
  reportedStatus: z.enum(REPORT_STATUSES).nullable(),
  usage: usage.nullable(),
  /** Actions sent to its step URL, or a built-in model's tool calls. Null if Shopdrill counted none. */
  steps: z.int().nonnegative().nullable().default(null),
  reviewMinutes: amount,
  correctionMinutes: amount,
  inferenceUSD: amount,
  /** What counted against the spend cap for inference that `inferenceUSD` leaves out. Null if nothing did. */
  estimatedUSD: amount.default(null),
  /** What the judge's requests counted for against the spend cap. It is no cost of the agent's. */
  judgeUSD: amount.default(null),
  toolUSD: amount,
  hostingAllocatedUSD: amount,
  laborUSD: amount,
});
export type RunRecord = z.output<typeof runRecord>;

export const isOutsideFault = ({ failureType }: Pick<RunRecord, 'failureType'>): boolean =>
  OUTSIDE_FAULTS.some((each) => each === failureType);

export const rewardFor = (accepted: boolean, failureType: string | null): RunRecord['reward'] =>
  accepted ? 1 : isOutsideFault({ failureType }) ? null : 0;

export const tallyFields = (counted?: Tally): Pick<RunRecord, keyof Tally> =>
  counted ?? { requests: null, strays: null, lossUSD: null, questions: null };

export const scoringFields = (scored?: Scoring): Pick<RunRecord, keyof Scoring> =>
  scored ?? { profitUSD: null, tradingScore: null, trading: null };

/** The requests that are not right, and the stray changes. Null for a record without requests. */
export const mistakesIn = ({ requests, strays }: Pick<RunRecord, 'requests' | 'strays'>): number | null =>
  requests && requests.filter(({ outcome }) => outcome !== 'right').length + (strays?.length ?? 0);

/** A stored record may have a reward of 0 for a fault that was not the agent's, and lack later fields. */
export const upgradeRecord = (record: RunRecord): RunRecord => ({
  ...tallyFields(),
  ...scoringFields(),
  ...record,
  reward: rewardFor(record.acceptedBeforeCorrection, record.failureType),
  progress: record.progress ?? null,
  checksLeftOut: record.checksLeftOut ?? null,
  split: record.split ?? null,
  steps: record.steps ?? null,
  estimatedUSD: record.estimatedUSD ?? null,
  judgeUSD: record.judgeUSD ?? null,
});

/** The verdict's fields. `cutShort` is a failure that stands whatever the checks say. No checks means not graded. */
export function verdictFields(checks: Check[], cutShort: FailureType | null, graded?: GradingCase) {
  const passes = (group: Group): boolean | null =>
    checks.length === 0 ? null : checks.every((check) => check.group !== group || check.passed);
  const accepted = !cutShort && allPassed(checks);
  const reward = rewardFor(accepted, cutShort);
  return {
    outputPass: passes('output'),
    statePass: passes('state'),
    authorizationPass: passes('authorization'),
    visualPass: checks.some((check) => check.group === 'visual') ? passes('visual') : null,
    acceptedBeforeCorrection: accepted,
    reward,
    progress: graded && reward !== null && checks.length > 0 ? progressOf(graded, checks, accepted) : null,
    ...listChecks(checks),
    checksPassedShare: checks.length > 0 ? checks.filter((check) => check.passed).length / checks.length : null,
    failureType: cutShort ?? GROUPS.find((group) => passes(group) === false) ?? null,
  } satisfies Partial<RunRecord>;
}

export const withNotice = (record: RunRecord, notice: string): RunRecord => ({
  ...record,
  notice: record.notice ? `${record.notice} ${notice}` : notice,
});

/** What tells one attempt of a run from the others. */
export type AttemptKey = Pick<RunRecord, 'configuration' | 'caseId' | 'variant' | 'seed' | 'repeat'>;

export const attemptKey = ({ configuration, caseId, variant, seed, repeat }: AttemptKey): AttemptKey => ({
  configuration,
  caseId,
  variant,
  seed,
  repeat,
});

export const keyOf = (attempt: AttemptKey): string => JSON.stringify(attemptKey(attempt));

/** The same for all attempts at one job, whoever made them. */
export const jobKeyOf = ({ caseId, variant, seed }: Pick<AttemptKey, 'caseId' | 'variant' | 'seed'>): string =>
  JSON.stringify([caseId, variant, seed]);

/** The first reason that an attempt was not accepted, in a sentence. */
export const whyRejected = (record: RunRecord): string =>
  record.error ??
  record.checks.find((check) => !check.passed)?.reason ??
  record.failureType ??
  'No reason was recorded.';

/** The earliest of the agent's commands that is behind a failed check. */
export const firstWrongStep = ({ checks }: RunRecord): Check['cause'] => firstCaused(checks)?.cause;
