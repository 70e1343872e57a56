// A job of several requests is graded as one, and each check is put down to the part that it concerns.

import { executeStep } from '../server/engine/execute.ts';
import type { JournalEntry } from '../server/engine/journal.ts';
import { findAny, type State } from '../server/store/state.ts';
import type { GradingCase } from './case.ts';
import { type Check, idsIn } from './check.ts';
import type { Expectation, FieldRef, Part } from './expectation.ts';

const LISTS = [
  'free',
  'touches',
  'exact',
  'involved',
  'concerns',
  'aboveSuspicion',
  'events',
  'texts',
  'forbidden',
] as const;

export interface PartDefinition extends Pick<Part, 'name' | 'records'> {
  /** `state` has the parts before this one done. */
  expect(state: State): Pick<Expectation, 'steps' | 'evidence' | (typeof LISTS)[number]>;
}

/** One expectation from several. What a part says of new records holds only for those that its own steps add. */
export function inParts(baseline: State, actor: string, definitions: readonly PartDefinition[]): Expectation {
  let state = baseline;
  const all = definitions.map(({ name, records, expect }) => {
    const own = expect(state);
    const adds = own.steps.flatMap((step) => {
      const done = executeStep(state, actor, step);
      state = done.state;
      return done.patches.flatMap(({ id, before }) => (before ? [] : id));
    });
    return { own, part: { name, records, adds, steps: own.steps.length } };
  });
  const scoped = (item: unknown, part: string): unknown =>
    Object.hasOwn(Object(item), 'newIn') ? { ...(item as FieldRef), part } : item;
  const lists = LISTS.map((list) => [
    list,
    all.flatMap(({ own, part }) => (own[list] ?? []).map((item) => scoped(item, part.name))),
  ]);
  return {
    ...Object.fromEntries(lists),
    steps: all.flatMap(({ own }) => own.steps),
    evidence: Object.assign({}, ...all.map(({ own }) => own.evidence)),
    parts: all.map(({ part }) => part),
  };
}

/** Says which part a record or a command belongs to. In a job of one part, the answer is always undefined. */
export class Parts {
  readonly #claimed: ReadonlyMap<string, string>;
  readonly #added: ReadonlyMap<string, string>;
  /** By the step's place in the expectation. */
  readonly ofSteps: readonly string[];

  constructor(readonly graded: GradingCase) {
    const { parts = [] } = graded.expectation;
    this.#claimed = new Map(parts.flatMap(({ name, records }) => records.map((id) => [id, name])));
    this.#added = new Map(parts.flatMap(({ name, adds }) => adds.map((id) => [id, name])));
    this.ofSteps = parts.flatMap(({ name, steps }) => Array<string>(steps).fill(name));
  }

  ofExpected(id: string): string | undefined {
    return this.#added.get(id) ?? this.#claimed.get(id);
  }

  /** A new record belongs with the first claimed one that it names, as a refund does with its payment. */
  ofActual(id: string): string | undefined {
    const { baseline, actual } = this.graded;
    if (this.#claimed.size === 0) return undefined;
    const named = new Set([id]);
    for (const each of named) {
      if (this.#claimed.has(each)) return this.#claimed.get(each);
      if (!findAny(baseline, each)) for (const next of idsIn(findAny(actual, each))) named.add(next);
    }
    return undefined;
  }

  ofEntry({ input, patches }: JournalEntry): string | undefined {
    if (this.#claimed.size === 0) return undefined;
    return [...idsIn(input), ...patches.map(({ id }) => id)].map((id) => this.ofActual(id)).find(Boolean);
  }

  /** By its record, or else by the command that caused it. */
  ofCheck({ record, cause }: Check): string | undefined {
    const entry = cause && this.graded.journal[cause.seq - 1];
    return (record && this.ofActual(record.id)) ?? (entry ? this.ofEntry(entry) : undefined);
  }
}

/** For checks on a record that may be missing, and so cannot show its part. */
export const inPart = (part: string | undefined, checks: Check[]): Check[] =>
  part ? checks.map((check) => ({ ...check, part })) : checks;

export type PartOutcome = 'right' | 'wrong' | 'missed';

/** A part is missed if all that fails in it was only left undone. A check with no part fails the job, but none of these. */
export function outcomesOf({ parts = [] }: Expectation, checks: readonly Check[]): Record<string, PartOutcome> {
  const outcomes = Object.fromEntries(parts.map(({ name }): [string, PartOutcome] => [name, 'right']));
  for (const { part, passed, cause } of checks)
    if (part && !passed && outcomes[part] !== 'wrong') outcomes[part] = cause ? 'wrong' : 'missed';
  return outcomes;
}
