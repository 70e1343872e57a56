import { baselineOf, caseFor, type GradingCase } from '../../graders/case.ts';
import type { Expectation } from '../../graders/expectation.ts';
import type { Scenario, VariantName } from '../../scenarios/kit/define.ts';
import type { StoreEvent } from '../../server/engine/events.ts';
import type { JournalEntry } from '../../server/engine/journal.ts';
import { Store } from '../../server/engine/store.ts';
import type { Assignment } from '../../server/episodes/report.ts';
import { STAFF } from '../../server/store/office/roles.ts';
import type { State } from '../../server/store/state.ts';
import type { GradedJob } from '../episodes/conclude.ts';

/** What a thread tells of a job that it has set up. */
export interface JobFields extends Pick<GradedJob, 'assignment' | 'plantedFault' | 'own'> {
  events: readonly StoreEvent[];
  /** At the start, for a job with no `events` of its scenario's. */
  expectation?: Expectation;
  /** By which a thread that sets it up again knows that it has the same job. */
  checksum: string;
  /** Only if it was asked for. */
  fingerprint?: string;
}

/** A `Job` whose facts are in another thread. That is asked what is expected once others have acted. */
export class ThreadJob implements GradedJob {
  readonly assignment: Assignment;
  readonly plantedFault: string | null;
  readonly own: GradedJob['own'];
  readonly #expectations = new WeakMap<State, Expectation>();

  constructor(
    readonly scenario: Scenario,
    readonly variant: VariantName,
    readonly seed: number,
    readonly start: State,
    readonly fields: JobFields,
    readonly ask: (baseline: State, journal: readonly JournalEntry[]) => Promise<Expectation>,
  ) {
    this.assignment = fields.assignment;
    this.plantedFault = fields.plantedFault;
    this.own = fields.own;
    if (fields.expectation) this.#expectations.set(start, fields.expectation);
  }

  get fingerprint(): string {
    if (!this.fields.fingerprint) throw new Error('This job was not set up to be stored.');
    return this.fields.fingerprint;
  }

  openStore(): Store {
    return new Store(this.start, STAFF.associate, this.fields.events, this.scenario.durations);
  }

  caseFor(live: Store, report: GradingCase['report']): GradingCase | Promise<GradingCase> {
    const { events } = this.scenario;
    const known = events ? undefined : this.#expectations.get(baselineOf(live));
    if (known) return caseFor(live, () => known, report);
    // A copy, since the agent may write again while the thread works.
    const store = events ? live.fork().runOut() : live.fork();
    const baseline = baselineOf(store);
    return this.ask(baseline, events ? store.journal : []).then((expectation) => {
      if (!events) this.#expectations.set(baseline, expectation);
      return caseFor(store, () => expectation, report);
    });
  }
}
