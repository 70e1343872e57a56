import { findCopies, withOriginals } from './area-rules/picture-copies.ts';
import { gradeAuthorization } from './authorization.ts';
import type { GradingCase } from './case.ts';
import type { Check } from './check.ts';
import { withMistakes } from './mistakes/diagnose.ts';
import { gradeOutput } from './output/grade-output.ts';
import { Parts } from './parts.ts';
import { requestChecks } from './requests/checks.ts';
import { priceChecks } from './requests/prices.ts';
import { gradeState } from './state/grade-state.ts';
import { type Pair, pairRecords } from './state/pairs.ts';
import { seasonChecks } from './trading/checks.ts';
import { gradeVisual, type Renderer, type VisualResult } from './visual/grade-visual.ts';

export type Verdict = VisualResult;

/** The state, output and authorization checks: all that need no browser. */
export function gradeRecords(graded: GradingCase, pairs: readonly Pair[] = pairRecords(graded)): Check[] {
  if (graded.expectation.season) return seasonChecks(graded);
  const checks = [...gradeState(graded, pairs), ...gradeOutput(graded, pairs), ...gradeAuthorization(graded, pairs)];
  if (!graded.expectation.parts) return checks;
  const parts = Parts.of(graded);
  return [...checks, ...requestChecks(graded), ...priceChecks(graded)].map((check) => ({
    ...check,
    part: check.part ?? parts.ofCheck(check),
  }));
}

/** `onRecordsGraded` hears of the checks that need no browser, in case drawing then fails. */
export async function grade(
  attempt: GradingCase,
  render: Renderer,
  onRecordsGraded?: (checks: Check[]) => void,
): Promise<Verdict> {
  const graded = withOriginals(attempt, attempt.copies ?? (await findCopies(attempt)));
  const pairs = pairRecords(graded);
  const onRecords = withMistakes(graded, gradeRecords(graded, pairs));
  onRecordsGraded?.(onRecords);
  const { checks, pictures } = await gradeVisual(graded, pairs, render, allPassed(onRecords));
  return { checks: [...onRecords, ...checks], pictures };
}

export const allPassed = (checks: readonly Check[]): boolean =>
  checks.length > 0 && checks.every((check) => check.passed);
