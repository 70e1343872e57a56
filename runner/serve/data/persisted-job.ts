import { expectedState, type GradingCase } from '../../../graders/case.ts';
import type { Expectation } from '../../../graders/expectation.ts';
import { withoutFollowUps } from '../../../graders/follow-ups.ts';
import type { VariantName } from '../../../scenarios/kit/define.ts';
import type { Job } from '../../../scenarios/kit/job.ts';
import { hashState } from '../../../server/engine/hash.ts';
import { byAgent } from '../../../server/engine/journal.ts';
import type { Store, StoreChange } from '../../../server/engine/store.ts';
import { applyPatches, type Patch, patchesBetween } from '../../../server/engine/transaction.ts';
import type { Assignment } from '../../../server/episodes/report.ts';
import type { OwnCatalog } from '../../../server/store/catalog/own-seed.ts';
import type { State } from '../../../server/store/state.ts';
import { upgradePatches } from '../../../server/store/upgrade.ts';
import { listOf, unique } from '../../../server/values/text.ts';
import type { Instant } from '../../../server/values/time.ts';
import type { GradedJob } from '../../episodes/conclude.ts';
import { jobFor } from '../../episodes/jobs.ts';
import { filesOf, splitOfShift } from '../../input/own-shifts.ts';
import { findScenario } from '../../input/selection.ts';
import type { Split } from '../../input/splits.ts';
import { HarnessError, messageOf } from '../../system/errors.ts';
import { VERSION } from '../../system/version.ts';
import type { ThreadJob } from '../../threads/thread-job.ts';

export interface JobName {
  caseId: string;
  variant: VariantName;
  seed: number;
  plantedFault: string | null;
  /** Of all that the scenario's set-up made. */
  fingerprint: string;
  shopdrill: string;
  /** Of a user's own scenario, or of their requests in a shift. */
  file?: string | string[];
  /** Of a shift that draws only one split's requests. */
  split?: Split;
}

interface Move {
  patches: readonly Patch[];
  now: Instant;
}

type KnownTarget = { expectation: Expectation; baseline: Move; expected: Move; followUps?: readonly number[] };

/** What an episode is graded against, or why it cannot be graded. Once `outdated`, only its scenario can say. */
export type Target = KnownTarget | { ungradable: string } | { outdated: true };

/** A target is as large as its job. Logging it after each of many events would make the log outgrow the work. */
const MAX_ACTS_OF_OTHERS = 32;

const moveBetween = (from: State, to: State): Move => ({ patches: patchesBetween(from, to), now: to.now });

const moved = (state: State, { patches, now }: Move): State => applyPatches(state, upgradePatches(patches), now);

export const OUTDATED: Target = { outdated: true };

const targetIn = ({ start, baseline, followUps, expected, expectation }: GradingCase): Target => ({
  expectation,
  followUps,
  baseline: moveBetween(start, baseline),
  expected: moveBetween(baseline, expected),
});

function caseAgainst(target: KnownTarget, store: Store, report: GradingCase['report']): GradingCase {
  const { start, journal } = store;
  const { expectation, followUps = [] } = target;
  const baseline = moved(start, target.baseline);
  const expected = moved(baseline, target.expected);
  const actual = withoutFollowUps(store, followUps);
  return { start, baseline, followUps, expected, actual, journal, expectation, report };
}

/** A promise where another thread has to be asked. If that fails, it is asked again at the end. */
function targetOf(job: Job | ThreadJob, store: Store): Target | Promise<Target> {
  // With events, what is expected depends on all that the agent does, and on what is still to come.
  if (job.scenario.events) return OUTDATED;
  try {
    const graded = job.caseFor(store, null);
    return graded instanceof Promise ? graded.then(targetIn, () => OUTDATED) : targetIn(graded);
  } catch (error) {
    return { ungradable: messageOf(error) };
  }
}

/**
 * A job that is graded against a recorded target, and so outlives the version that set it up. Work can go on under a
 * later version for as long as that target is still the right one.
 */
export class PersistedJob implements GradedJob {
  readonly scenario: { id: string };
  readonly variant: VariantName;
  readonly seed: number;
  readonly plantedFault: string | null;
  /** The server's catalog, which a recovered job may have been set up on. */
  catalog: OwnCatalog | undefined;
  #live: Job | ThreadJob | undefined;
  #rulesAgree = false;

  constructor(
    readonly name: JobName,
    readonly assignment: Assignment,
    public target: Target,
  ) {
    this.scenario = { id: name.caseId };
    this.variant = name.variant;
    this.seed = name.seed;
    this.plantedFault = name.plantedFault;
  }

  static of(job: Job | ThreadJob, store: Store): PersistedJob {
    const { scenario, variant, seed, plantedFault, fingerprint } = job;
    const name = { caseId: scenario.id, variant, seed, plantedFault, fingerprint };
    const target = targetOf(job, store);
    const kept = new PersistedJob(
      { ...name, shopdrill: VERSION, file: filesOf(scenario), split: splitOfShift(scenario) },
      job.assignment,
      target instanceof Promise ? OUTDATED : target,
    );
    kept.#live = job;
    return kept;
  }

  fork(): PersistedJob {
    const copy = new PersistedJob(this.name, this.assignment, this.target);
    copy.#live = this.#live;
    copy.catalog = this.catalog;
    return copy;
  }

  caseFor(store: Store, report: GradingCase['report']): GradingCase | Promise<GradingCase> {
    const { target } = this;
    if ('ungradable' in target) throw new HarnessError(target.ungradable);
    if ('outdated' in target) {
      const job = this.#live ?? this.#setUpAgain();
      if (!job) throw new HarnessError(this.#setUpDifferently().ungradable);
      return job.caseFor(store, report);
    }
    return caseAgainst(target, store, report);
  }

  /** The target once the store has made this change, if that alters it. */
  targetAfter(store: Store, { entries }: StoreChange): Target | Promise<Target> | undefined {
    const committed = entries.filter((entry) => entry.outcome === 'committed');
    if (committed.length === 0 || !('expectation' in this.target)) return undefined;
    if (!this.#live && !this.#checkRules(this.target, store))
      return this.#lost("took writes under a version whose rules give the job's commands another outcome");
    if (committed.every(byAgent)) return undefined;
    if (store.journal.filter((entry) => !byAgent(entry)).length > MAX_ACTS_OF_OTHERS) return OUTDATED;
    const job = this.#live ?? this.#setUpAgain();
    return job ? targetOf(job, store) : this.#setUpDifferently();
  }

  #setUpDifferently(): { ungradable: string } {
    const files = [this.name.file ?? []].flat();
    const when =
      files.length > 0
        ? `when ${listOf(files)} no longer set it up the same`
        : 'under a version or a catalog that sets up its scenario differently';
    return this.#lost(`met a colleague's change ${when}`);
  }

  #lost(why: string): { ungradable: string } {
    return { ungradable: `This episode began under Shopdrill ${this.name.shopdrill} and ${why}. Run it again.` };
  }

  /** Whether the intended commands still lead to the recorded state. If not, right work would be failed. */
  #checkRules(target: KnownTarget, store: Store): boolean {
    if (this.#rulesAgree) return true;
    const { baseline, expected, expectation } = caseAgainst(target, store, null);
    try {
      this.#rulesAgree = hashState(expectedState(baseline, store.actor, expectation)) === hashState(expected);
    } catch {
      // Today's rules refuse one of the commands.
    }
    return this.#rulesAgree;
  }

  /** Only the scenario can say what is expected after a colleague's change, and only if it is still the same job. */
  #setUpAgain(): Job | undefined {
    try {
      const scenario = findScenario(this.name.caseId, this.name.file, this.name.split);
      return unique([undefined, this.catalog])
        .map((catalog) => jobFor(scenario, this.variant, this.seed, catalog))
        .find((job) => job.fingerprint === this.name.fingerprint);
    } catch {
      return undefined;
    }
  }
}
