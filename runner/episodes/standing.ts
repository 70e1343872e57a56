import { findCopies, withOriginals } from '../../graders/area-rules/picture-copies.ts';
import { partialProgress, progressOf } from '../../graders/progress/progress.ts';
import { pairRecords } from '../../graders/state/pairs.ts';
import { allPassed, gradeRecords } from '../../graders/verdict.ts';
import type { Store } from '../../server/engine/store.ts';
import type { GradedJob } from './conclude.ts';

export interface Standing {
  /** The progress of this work if it is not accepted. */
  partial: number;
  /** Whether every check of the job passes. No answer is read and no picture drawn, so a job with either never does. */
  passes: boolean;
  /** The progress of this work if it is accepted. */
  whole: number;
}

async function assess(job: GradedJob, store: Store): Promise<Standing> {
  // A copy, since the agent may write again meanwhile.
  const frozen = await job.caseFor(store.fork(), null);
  const graded = withOriginals(frozen, await findCopies(frozen));
  const pairs = pairRecords(graded);
  const checks = gradeRecords(graded, pairs);
  return {
    partial: partialProgress(graded, checks, pairs),
    whole: progressOf(graded, checks, true),
    passes: allPassed(checks) && !graded.expectation.visual?.length,
  };
}

const known = new WeakMap<Store, { commands: number; standing: Promise<Standing> }>();

/** How the work stands if the agent does no more. Most steps send no command, and then nothing is graded again. */
export function standingOf(job: GradedJob, store: Store): Promise<Standing> {
  const commands = store.journal.length;
  const last = known.get(store);
  if (last?.commands === commands) return last.standing;
  const standing = assess(job, store);
  known.set(store, { commands, standing });
  standing.catch(() => known.delete(store));
  return standing;
}
