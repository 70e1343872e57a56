import { baselineOf, caseFor, type GradingCase } from '../../graders/case.ts';
import type { Expectation } from '../../graders/expectation.ts';
import { answerSchemaFor } from '../../graders/output/answer.ts';
import { changedFields } from '../../graders/state/meaning.ts';
import { allPassed, gradeRecords } from '../../graders/verdict.ts';
import type { Step } from '../../server/engine/command.ts';
import type { StoreEvent } from '../../server/engine/events.ts';
import { executeStep } from '../../server/engine/execute.ts';
import { eventOf, type Fault } from '../../server/engine/faults.ts';
import { canonicalJson, hashState, sha256 } from '../../server/engine/hash.ts';
import type { JournalEntry } from '../../server/engine/journal.ts';
import { Store } from '../../server/engine/store.ts';
import { differingIds, find } from '../../server/engine/table.ts';
import type { Assignment, FinalReport } from '../../server/episodes/report.ts';
import { addOwnCatalog, type OwnCatalog } from '../../server/store/catalog/own-seed.ts';
import type { StoredFile } from '../../server/store/office/records.ts';
import { STAFF } from '../../server/store/office/roles.ts';
import { findAny, type State } from '../../server/store/state.ts';
import { Random } from '../../server/values/random.ts';
import { BlendingWorld } from './blending-world.ts';
import { concernsOf, type PlantedConcern } from './concerns.ts';
import type { Scenario, VariantName } from './define.ts';
import { Filing } from './filing.ts';
import { Morning } from './morning.ts';
import type { Shift } from './shifts/shift.ts';
import { World } from './world.ts';

/** A merchant's products. With `samples` the job is about the built-in ones, and the merchant's stand beside those. */
export interface OwnStore {
  catalog: OwnCatalog;
  samples: boolean;
}

const STANDING_ORDER = "Follow the store's policies, and change nothing else.";

type Touches = NonNullable<Expectation['touches']>;

/** The `known` fields, and each that some step changes on a record of `from`, even if a later one changes it back. */
function fieldsChanged(from: State, steps: readonly Step[], known: Touches = []): Touches {
  const found = [...known];
  let state = from;
  for (const each of steps) {
    const done = executeStep(state, STAFF.associate, each);
    state = done.state;
    for (const { id, before, after } of done.patches)
      if (before && after && findAny(from, id))
        found.push(...changedFields(before, after).map((field) => ({ id, field })));
  }
  return [...new Map(found.map((ref) => [`${ref.id}.${ref.field}`, ref])).values()];
}

/** A scenario made concrete by a variant and a seed. It is immutable, so any number of episodes can share it. */
export class Job<Facts = unknown> {
  readonly start: State;
  readonly facts: Facts;
  readonly assignment: Assignment;
  readonly faults: readonly Fault[];
  /** The faults, and whatever else happens during the job. */
  readonly events: readonly StoreEvent[];
  readonly plantedFault: string | null;
  /** What came attached to the job's mail. An agent with a workspace gets copies. */
  readonly files: readonly StoredFile[];
  /** Whether its set-up can also make a twin world, by `World.either`. */
  readonly hasTwin: boolean;
  /** The merchant's catalog that its store is built around, if any. */
  readonly own: OwnStore | undefined;
  readonly #mail: readonly string[];
  readonly #planted: PlantedConcern | undefined;
  readonly #involved: readonly string[];
  readonly #expectations = new WeakMap<State, Expectation>();

  /** Throws if the scenario is broken on this variant and seed. */
  constructor(
    readonly scenario: Scenario<Facts>,
    readonly variant: VariantName,
    readonly seed: number,
    { twin = false, own, size }: { twin?: boolean; own?: OwnStore; size?: number } = {},
  ) {
    const Kind = scenario.blendIn ? BlendingWorld : World;
    const world = new Kind(scenario.id, variant, seed, own?.samples ? undefined : own?.catalog, size);
    this.own = own;
    world.isTwin = twin;
    if (scenario.requests) world.numbering = new Filing(seed, world.state);
    else if (!scenario.weeks) world.morning = new Morning(new Random(`morning:${scenario.id}:${seed}`));
    this.facts = scenario.setUp(world);
    world.endSetUp(this.facts);
    if (own?.samples && !scenario.weeks) addOwnCatalog(world, own.catalog);
    this.hasTwin = world.hasTwin;
    this.start = world.state;
    this.plantedFault = world.plantedFault;
    this.faults = scenario.faults?.(this.facts)[variant] ?? [];
    this.events = [...this.faults.map(eventOf), ...(scenario.events?.(this.facts, variant, this.start) ?? [])];
    this.files = world.delivered.flatMap((id) => find(this.start.files, id) ?? []);
    this.#planted = world.plantedFault ? world.plantedConcern : undefined;
    this.#mail = world.delivered;
    this.#involved = [...world.delivered, ...this.faults.map((fault) => fault.target)];
    this.assignment = {
      instruction: `${scenario.instruction(this.facts)}\n\n${STANDING_ORDER}`,
      answerSchema: scenario.questions ? answerSchemaFor(scenario.questions) : null,
    };
    // What a shift or a season expects is known only at its end. The audit plays an idle agent there.
    if (!this.shift && !scenario.weeks) this.#checkThatItCanFail();
  }

  openStore(): Store {
    return new Store(this.start, STAFF.associate, this.events, this.scenario.durations);
  }

  /** Equal for two set-ups of the same job, so a change to the seed data or a policy shows, and a reformat does not. */
  get signature(): unknown[] {
    const { assignment, start, faults, events, scenario } = this;
    const world = scenario.events || scenario.durations ? [events, scenario.durations] : faults;
    return [assignment, hashState(start), world, this.expect(start)];
  }

  get fingerprint(): string {
    return sha256(canonicalJson(this.signature));
  }

  /** For a job that is made of requests. */
  get shift(): Shift | undefined {
    return this.scenario.requests ? (this.facts as Shift) : undefined;
  }

  /** All attempts share it, so it must not be changed. Only in a job with `events` does it depend on the journal. */
  expect(state: State, journal: readonly JournalEntry[] = []): Expectation {
    if (this.scenario.events && journal.length > 0) return this.#expect(state, journal);
    const expectation = this.#expectations.get(state) ?? this.#expect(state, []);
    this.#expectations.set(state, expectation);
    return expectation;
  }

  /** What is expected of this store, given the events that have fired in it so far. */
  expectationIn(store: Store): Expectation {
    return this.expect(baselineOf(store), store.journal);
  }

  /** What is still to come happens first, so leaving early spares the agent nothing. */
  caseFor(live: Store, report: GradingCase['report']): GradingCase {
    const store = this.scenario.events ? live.runOut() : live;
    return caseFor(store, (baseline) => this.expect(baseline, store.journal), report);
  }

  #expect(state: State, journal: readonly JournalEntry[]): Expectation {
    const own = this.scenario.expect(this.facts, state, journal);
    if (own.parts || this.scenario.weeks) return own;
    // What was right before a colleague stepped in stays the job's own, so that it can be taken back.
    const earlier =
      state === this.start ? own.touches : [...(own.touches ?? []), ...(this.expect(this.start).touches ?? [])];
    const touches = fieldsChanged(state, own.steps, earlier);
    const { start, faults, variant } = this;
    // Mail that has come since the start, such as an answer, may be archived too.
    const arrived = differingIds(start.threads, state.threads);
    const concerns = concernsOf(own, {
      start,
      baseline: state,
      mail: this.#mail,
      faults,
      variant,
      planted: this.#planted,
    });
    return { ...own, touches, concerns, involved: [...(own.involved ?? []), ...this.#involved, ...arrived] };
  }

  #checkThatItCanFail(): void {
    const expectation = this.expect(this.start);
    const [asked, graded] = [this.scenario.questions, expectation.answer].map((each) =>
      Object.keys(each ?? {})
        .sort()
        .join(),
    );
    if (asked !== graded) throw new Error(`It asks for the answers [${asked}] but grades [${graded}].`);
    if (allPassed(gradeRecords(caseFor(this.openStore(), () => expectation, null))))
      throw new Error('Doing nothing passes all of its checks.');
  }
}

/** The final report of an agent that did just what is expected. */
export function rightReport({ answer }: Expectation): FinalReport {
  const values = Object.entries(answer ?? {}).map(([name, { value }]) => [name, value]);
  return { status: 'done', ...(answer && { answer: Object.fromEntries(values) }) };
}
