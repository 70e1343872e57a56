import { isDeepStrictEqual } from 'node:util';
import { findCopies } from '../../graders/area-rules/picture-copies.ts';
import { tallyOf } from '../../graders/requests/tally.ts';
import { checksOf } from '../../graders/rubric.ts';
import { scoringOf } from '../../graders/trading/score.ts';
import { grade } from '../../graders/verdict.ts';
import type { Renderer } from '../../graders/visual/grade-visual.ts';
import {
  type AttemptKey,
  attemptKey,
  type FailureType,
  jobKeyOf,
  type RunRecord,
  scoringFields,
  tallyFields,
  verdictFields,
} from '../episodes/record.ts';
import { rebuildCase } from '../episodes/stored-attempt.ts';
import { UsageError } from '../system/errors.ts';
import type { StoredAttempts } from './evidence-folder.ts';

/** How the agent's turn ended is a fact of the run, which no grader can change. */
const ENDINGS: readonly string[] = ['timeout', 'budget', 'agent_crash', 'provider', 'harness'] satisfies FailureType[];

const verdictOf = ({
  acceptedBeforeCorrection,
  failureType,
  progress,
  checks,
  requests,
  lossUSD,
  tradingScore,
}: Pick<
  RunRecord,
  'acceptedBeforeCorrection' | 'failureType' | 'progress' | 'checks' | 'requests' | 'lossUSD' | 'tradingScore'
>) => ({
  accepted: acceptedBeforeCorrection,
  failureType,
  progress,
  failedChecks: checks.filter((check) => !check.passed).map(({ id, reason }) => ({ id, reason })),
  lossUSD,
  tradingScore,
  mistakes:
    requests?.flatMap(({ name, about, outcome }) => (outcome === 'right' ? [] : { name, about, outcome })) ?? null,
});

/** A reason or a check's id may be worded anew without changing the verdict. */
const gistOf = ({
  accepted,
  failureType,
  lossUSD,
  tradingScore,
  mistakes,
}: ReturnType<typeof verdictOf>): unknown[] => [
  accepted,
  failureType,
  lossUSD,
  tradingScore,
  mistakes?.map(({ name, outcome }) => [name, outcome]),
];

export interface Regrading {
  regraded: number;
  changed: (AttemptKey & Record<'before' | 'after', ReturnType<typeof verdictOf>>)[];
  /** Attempts whose evidence is missing or damaged. */
  skipped: (AttemptKey & { reason: string })[];
}

/** Grades each attempt again with today's graders. The run itself is left as it is. */
export async function regradeRun({ folder, records, run }: StoredAttempts, render: Renderer): Promise<Regrading> {
  const result: Regrading = { regraded: 0, changed: [], skipped: [] };
  // Attempts at one job share a start state, which is then read once.
  for (const record of records.toSorted((a, b) => jobKeyOf(a).localeCompare(jobKeyOf(b), 'en'))) {
    try {
      const { graded } = rebuildCase(folder, record);
      graded.copies ??= await findCopies(graded);
      const { checks } = await grade(graded, render);
      // No judge is asked again, so its answers stand, and so does its silence.
      checks.push(...checksOf(record.judge));
      const unjudged = record.failureType === 'grader' && run?.plan.judge?.counts && !!graded.expectation.rubric;
      const ending =
        unjudged || ENDINGS.includes(record.failureType ?? '') ? (record.failureType as FailureType) : null;
      const counted = { ...tallyFields(tallyOf(graded, checks)), ...scoringFields(scoringOf(graded)) };
      const [before, after] = [verdictOf(record), verdictOf({ ...verdictFields(checks, ending, graded), ...counted })];
      result.regraded += 1;
      // A record from before there was progress has none to differ in.
      const hasMoved = before.progress !== null && before.progress !== after.progress;
      if (hasMoved || !isDeepStrictEqual(gistOf(before), gistOf(after)))
        result.changed.push({ ...attemptKey(record), before, after });
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      result.skipped.push({ ...attemptKey(record), reason: error.message });
    }
  }
  return result;
}
