import { groupBy } from '../../server/values/groups.ts';
import { founderOf } from '../../server/values/seed.ts';
import type { Plan } from '../input/plan.ts';
import type { PlannedAttempt } from './plan.ts';

/** A process keeps about so many seeded stores. */
export const SEEDS_KEPT = 16;

/**
 * The attempts in groups that are best done in one place. With more seeds than a process keeps, a shuffled order would
 * seed a store for nearly every attempt, and each process would build every past. A run that may stop early keeps its
 * order, so that what it did is a fair sample.
 */
export function groupsOf(attempts: readonly PlannedAttempt[], plan: Plan): PlannedAttempt[][] {
  const bySeed = groupBy(attempts, ({ seed }) => String(seed));
  const keepsOrder = bySeed.size <= SEEDS_KEPT || plan.signOff || plan.spendCapUSD !== undefined;
  if (keepsOrder) return attempts.map((attempt) => [attempt]);
  return [...groupBy([...bySeed.values()].flat(), ({ seed }) => String(founderOf(seed))).values()];
}

/** Hands out attempts so that whoever ends one gets the next of its group. A group is shared only when no other is left. */
export class SeedOrder {
  /** Last first, as are the attempts of each. */
  readonly #untouched: PlannedAttempt[][];
  readonly #begun = new Set<{ left: PlannedAttempt[]; running: number }>();

  constructor(groups: readonly PlannedAttempt[][]) {
    this.#untouched = groups.map((group) => group.toReversed()).reverse();
  }

  async withNext(work: (attempt: PlannedAttempt) => Promise<void>): Promise<void> {
    const [quietest] = [...this.#begun].sort((a, b) => a.running - b.running);
    const untouched = quietest?.running === 0 ? undefined : this.#untouched.pop();
    const group = untouched ? { left: untouched, running: 0 } : quietest;
    const attempt = group?.left.pop();
    if (!group || !attempt) return;
    if (group.left.length > 0) this.#begun.add(group);
    else this.#begun.delete(group);
    group.running += 1;
    await work(attempt);
    group.running -= 1;
  }
}
