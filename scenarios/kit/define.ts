import type { Expectation } from '../../graders/expectation.ts';
import type { Questions } from '../../graders/output/answer.ts';
import type { StoreEvent } from '../../server/engine/events.ts';
import type { Fault } from '../../server/engine/faults.ts';
import type { JournalEntry } from '../../server/engine/journal.ts';
import type { Durations, Store } from '../../server/engine/store.ts';
import type { State } from '../../server/store/state.ts';
import type { Admin } from './admin.ts';
import type { Clerk } from './clerk.ts';
import type { RequestKind } from './requests/kind.ts';
import type { World } from './world.ts';

export const VARIANTS = ['normal', 'stale', 'retry_or_duplicate'] as const;
/** `normal`, `stale` or `retry_or_duplicate`. */
export type VariantName = (typeof VARIANTS)[number];

export const SUITES = [
  'smoke',
  'core',
  'operations',
  'visual',
  'office',
  'hard',
  'requests',
  'shifts',
  'trading',
] as const;
export type Suite = (typeof SUITES)[number];

export const SLICES = ['text', 'browser', 'vision'] as const;
export type Slice = (typeof SLICES)[number];

/** Another right way to do the job, at the level of commands. */
export interface Route<Facts> {
  name: string;
  act(clerk: Clerk, facts: Facts): void;
}

/** A way to get the job wrong, at the level of commands. */
export interface WrongSolution<Facts> {
  /** What it does, as `verify` reports it. */
  name: string;
  /** The start of the id of a check that must fail, such as `state.required`. */
  caughtBy: string;
  /** For a careless solution: the fault variants that expose it. It must pass `normal`. Without this it fails everywhere. */
  exposedBy?: readonly VariantName[];
  /** Does the job in this way. */
  act(clerk: Clerk, facts: Facts): void;
}

/**
 * What `defineScenario` takes. Only `solve` may be async, and a scenario that doing nothing would pass refuses to
 * load.
 */
export interface ScenarioDefinition<Facts> {
  /** `family/name` */
  id: string;
  /** The job in a few words, for lists and reports. */
  title: string;
  /** By default, none. */
  suites?: readonly Suite[];
  /** By default, `text`. */
  slice?: Slice;
  /** By default, all three. */
  variants?: readonly VariantName[];
  /**
   * Picks or plants records and mail, and returns the facts that the other parts work from. Draw all targets from
   * `world.random` before looking at `world.variant`.
   */
  setUp(world: World): Facts;
  /**
   * Hides the marks of the set-up. What it adds quietly to the catalog, suppliers and customers becomes months old, each
   * record takes an id that fits its date, and other orders and stock work come among the morning's. So the facts must
   * name every record that they were worked out from, and the last row of a table need not be the one just added.
   */
  blendIn?: boolean;
  /**
   * In a merchant's words, and the same in every variant. A rule that the grader relies on goes here or in a policy.
   */
  instruction(facts: Facts): string;
  /** The typed answer that the agent owes, if any. */
  questions?: Questions;
  /**
   * For each variant, a `colleague` or a `lostReply` that fires during the job. A superseded or repeated source is
   * planted by `setUp` instead.
   */
  faults?(facts: Facts): Partial<Record<VariantName, Fault[]>>;
  /** What else happens during the job: mail, and the acts of colleagues, apps and shoppers. See `mailAt`, `mailAfter` and `answerTo`. */
  events?(facts: Facts, variant: VariantName, start: State): StoreEvent[];
  /** How long each command takes by the store's clock, in milliseconds, by its name. By default, a second. */
  durations?: Durations;
  /**
   * The intended steps and what else is graded, worked out from `state`: the start plus what colleagues have done
   * since. In a scenario with `events`, `journal` has all that has happened.
   */
  expect(facts: Facts, state: State, journal: readonly JournalEntry[]): Expectation;
  /**
   * For the `vision` slice: `texts` that only pictures may show, and `paths` of pages that `verify` must search beyond
   * those of the job's records. A set-up that uses `World.either` needs no texts.
   */
  hidden?(facts: Facts): { texts?: readonly string[]; paths?: readonly string[] };
  /**
   * Works the admin in a browser, first asserting that each deciding fact is on a page, and returns the answer if one
   * is asked for. The reference agent also gives it the live `store`.
   */
  solve(admin: Admin, facts: Facts, store?: Store): Promise<unknown>;
  /** Other right ways to do the job, which must be accepted in every variant. */
  routes?: readonly Route<Facts>[];
  /** Ways to get it wrong, which must be rejected. Each fault variant needs a careless one. */
  wrong?: readonly WrongSolution<NoInfer<Facts>>[];
  /** @internal For a job that is made of requests: how many it has at least. Its facts are a `Shift`. */
  requests?: number;
  /** @internal For a season of trading: how long it lasts. Its facts are a `Trade`. */
  weeks?: number;
  /** @internal Set by `defineRequest`. */
  kind?: RequestKind;
}

/** A definition with its defaults filled in. */
export interface Scenario<Facts = unknown> extends ScenarioDefinition<Facts> {
  family: string;
  suites: readonly Suite[];
  slice: Slice;
  variants: readonly VariantName[];
  wrong: readonly WrongSolution<Facts>[];
}

const defined = new WeakSet<object>();

/** Whether this very copy of `defineScenario` made it. */
export const isScenario = (value: unknown): value is Scenario => defined.has(value as object);

/** Undefined unless the id is `family/name`. */
export const familyOf = (id: string): string | undefined => /^([a-z0-9][a-z0-9-]*)\/[a-z0-9-]+$/.exec(id)?.[1];

/** What the types would have caught, as a user's file is loaded without checking them. */
function flawIn(scenario: Scenario): string | undefined {
  const { title, suites, slice, variants, routes = [], wrong } = scenario;
  for (const part of ['setUp', 'instruction', 'expect', 'solve'] as const)
    if (typeof scenario[part] !== 'function') return `needs the function ${part}`;
  if (typeof title !== 'string' || title === '') return 'needs a title';
  for (const [part, list] of Object.entries({ suites, variants, routes, wrong }))
    if (!Array.isArray(list)) return `needs a list for ${part}`;
  if ([...routes, ...wrong].some((each) => !each?.name || typeof each.act !== 'function'))
    return 'needs a name and the function act in each of its routes and wrong solutions';
  const uncaught = wrong.find(({ caughtBy }) => !caughtBy || typeof caughtBy !== 'string');
  if (uncaught) return `needs caughtBy, such as 'state.required', in the wrong solution "${uncaught.name}"`;
  const { setUp, instruction, faults, events, expect } = scenario;
  const parts = [setUp, instruction, faults, events, expect, ...[...routes, ...wrong].map(({ act }) => act)];
  const waiting = parts.find((part) => part?.constructor.name === 'AsyncFunction');
  if (waiting) return `has an async ${waiting.name}, but only solve may be async`;
  const choices: [part: string, given: readonly string[], known: readonly string[]][] = [
    ['suites', suites, SUITES],
    ['slice', [slice], SLICES],
    ['variants', variants, VARIANTS],
    ['exposedBy', wrong.flatMap(({ exposedBy = [] }) => exposedBy), VARIANTS],
  ];
  for (const [part, given, known] of choices) {
    const stranger = given.find((each) => !known.includes(each));
    if (stranger !== undefined) return `has "${stranger}" in ${part}, which takes ${known.join(', ')}`;
  }
  return variants.includes('normal') ? undefined : 'must have the variant normal';
}

/** Checks a scenario's parts, and fills in the defaults. */
export function defineScenario<Facts>(definition: ScenarioDefinition<Facts>): Scenario<Facts> {
  const { id, suites = [], slice = 'text', variants = VARIANTS, wrong = [] } = definition;
  const family = familyOf(id);
  if (!family) throw new Error(`The scenario id "${id}" must be family/name, in lower case with hyphens.`);
  const scenario = { ...definition, family, suites, slice, variants, wrong };
  const flaw = flawIn(scenario);
  if (flaw) throw new Error(`The scenario ${id} ${flaw}.`);
  defined.add(scenario);
  return scenario;
}
