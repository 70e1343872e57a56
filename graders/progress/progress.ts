// How much of a job is done, as one number to train on. It reads the verdict's own checks, so it forgives what they
// forgive and no more.

import { sum } from '../../server/values/money.ts';
import { withOriginals } from '../area-rules/picture-copies.ts';
import type { GradingCase } from '../case.ts';
import type { Check } from '../check.ts';
import { type Pair, pairRecords } from '../state/pairs.ts';
import { seasonProgress } from '../trading/score.ts';
import { ON_THE_WAY, type RequiredChange, requiredChanges } from './changes.ts';
import { damageAmong, seesTheWhole } from './damage.ts';
import { shareOfRequests } from './requests.ts';
import { countMistakes, isComplete, UNACCEPTED } from './scale.ts';

function shareOfJob(
  { expectation }: GradingCase,
  changes: readonly RequiredChange[],
  failed: readonly Check[],
  damage: readonly Check[],
): number {
  // An answer can be guessed, so all of them are one change, which is earned last.
  const isAnswered = isComplete(changes) && !failed.some(({ id }) => id.startsWith('output.answer'));
  const all = Object.keys(expectation.answer ?? {}).length > 0 ? [...changes, { done: Number(isAnswered) }] : changes;
  if (all.length === 0) return 0;
  const isMeantToShow = isComplete(changes) || changes.some(({ isInDoubt }) => isInDoubt);
  const spoiled = failed.filter(
    (check) => isMeantToShow && seesTheWhole(check) && !check.id.startsWith('visual.screen'),
  );
  const mistakes = countMistakes([...damage, ...spoiled]);
  const share = Math.max(0, sum(all.map(({ done }) => done)) - mistakes) / all.length;
  // What damage leaves is scaled to below the smallest right step.
  return mistakes > 0 ? (share * ON_THE_WAY) / all.length : share;
}

/** The progress of an attempt that is not accepted, whatever its checks say. `pairs` are those that were graded. */
export function partialProgress(graded: GradingCase, checks: readonly Check[], pairs: readonly Pair[]): number {
  if (graded.expectation.season) return seasonProgress(graded, checks, false);
  const failed = checks.filter(({ passed }) => !passed);
  const changes = requiredChanges(graded, pairs, failed);
  const damage = damageAmong(graded, pairs, failed);
  const shareOf = graded.expectation.parts ? shareOfRequests : shareOfJob;
  return Number((UNACCEPTED * shareOf(graded, changes, failed, damage)).toPrecision(6));
}

/** From 0 for doing nothing to 1 for an accepted attempt. An accepted season has its score, within those bounds. */
export function progressOf(attempt: GradingCase, checks: readonly Check[], accepted: boolean): number {
  if (accepted) return attempt.expectation.season ? seasonProgress(attempt, checks, true) : 1;
  const graded = withOriginals(attempt, attempt.copies ?? {});
  return partialProgress(graded, checks, pairRecords(graded));
}
