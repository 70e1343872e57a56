import { gradeRecords } from '../../graders/verdict.ts';
import type { Scenario } from '../../scenarios/kit/define.ts';
import { Job } from '../../scenarios/kit/job.ts';
import { patchesBetween } from '../../server/engine/transaction.ts';
import { addOwnCatalog, type OwnCatalog, withStock } from '../../server/store/catalog/own-seed.ts';
import { Builder } from '../../server/store/seed/builder.ts';
import { seedStore } from '../../server/store/seed/seed-store.ts';
import type { State } from '../../server/store/state.ts';
import { Random } from '../../server/values/random.ts';
import { isForTheEye, misjudgment, SolvedJob } from '../controls/control.ts';
import { playShift } from '../controls/played-shift.ts';
import { rightControls } from '../controls/right-controls.ts';
import { writtenControls } from '../controls/wrong-controls.ts';

/** A set-up that counted on something which the catalog lacks may say so in its text rather than throw. */
function hasGaps({ assignment, start }: Job, seeded: State): boolean {
  const written = patchesBetween(seeded, start).flatMap(({ before, after }) => (before ? [] : after));
  return /\b(undefined|NaN)\b/.test(JSON.stringify([assignment, written]));
}

function isSound(job: Job): boolean {
  // A season's set-up checks the products itself.
  if (job.scenario.weeks) return true;
  if (job.shift) return playShift(job).failures.length === 0;
  const solved = new SolvedJob(job);
  return [...rightControls(solved), ...writtenControls(solved)].every((control) => {
    const graded = isForTheEye(control) ? undefined : control.play();
    return !graded || misjudgment(control, gradeRecords(graded)).length === 0;
  });
}

/**
 * A scenario's jobs on a merchant's own products alone, if every variant can be set up there and is judged rightly
 * there. Otherwise they are set on the sample products, which have all that any scenario needs.
 */
export function ownJobs(scenario: Scenario, seed: number, catalog: OwnCatalog): Job[] {
  const stocked = withStock(catalog);
  const jobsIn = (samples: boolean): Job[] =>
    scenario.variants.map(
      (variant) => new Job(scenario, variant, seed, { own: { catalog: samples ? catalog : stocked, samples } }),
    );
  try {
    const jobs = jobsIn(false);
    if (jobs.every((job) => !hasGaps(job, seedStore(seed, stocked)) && isSound(job))) return jobs;
  } catch {
    // The catalog lacks what the set-up looks for.
  }
  return jobsIn(true);
}

/** An ungraded store. The sample products are added only if the merchant's cannot carry a history of orders. */
export function ownStore(seed: number, catalog: OwnCatalog): State {
  try {
    return seedStore(seed, catalog);
  } catch {
    const builder = new Builder(seedStore(seed), new Random(`catalog:${seed}`));
    addOwnCatalog(builder, catalog);
    return builder.state;
  }
}
