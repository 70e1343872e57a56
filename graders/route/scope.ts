// Where a job ends: the fields and the new records on which a slip may be undone.

import type { Row } from '../../server/engine/table.ts';
import { findAny, KINDS, type Kind, type State } from '../../server/store/state.ts';
import { groupBy } from '../../server/values/groups.ts';
import { fold } from '../../server/values/text.ts';
import type { GradingCase } from '../case.ts';
import { changedFields } from '../state/meaning.ts';
import type { Pair } from '../state/pairs.ts';

/** Each value that a record is known by. A line goes by its variant, and an empty value says nothing. */
const marksOf = (kind: Kind, row: Row): string[] =>
  KINDS[kind].knownBy?.flatMap((field) =>
    [Reflect.get(row, field)]
      .flat()
      .flatMap((each) => (each ? `${kind}.${field}:${fold(String(each.variantId ?? each))}` : [])),
  ) ?? [kind];

type TryTests = Record<'isTry' | 'isShownRightly', (pair: Pair) => boolean>;

export class Scope {
  readonly #fields = new Map<string, Set<string>>();
  readonly #deleted = new Set<string>();
  readonly #start: State;
  readonly #new: readonly Pair[];
  readonly #added: Map<string, { mark: string; pair: Pair }[]>;

  constructor({ start, expectation }: GradingCase, pairs: readonly Pair[]) {
    const { touches = [], free = [], texts = [] } = expectation;
    const own = pairs.filter(({ inJob }) => inJob);
    this.#start = start;
    this.#new = own.filter(({ before }) => !before);
    for (const ref of [...touches, ...free, ...texts]) if ('id' in ref) this.#add(ref.id, ref.field);
    for (const { before, expected } of own) {
      if (!before) continue;
      if (!expected) this.#deleted.add(before.row.id);
      else for (const field of changedFields(before.row, expected.row)) this.#add(before.row.id, field);
    }
    const marks = this.#new.flatMap((pair) =>
      [pair.expected, pair.actual]
        .flatMap((side) => (side ? marksOf(pair.kind, side.row) : []))
        .map((mark) => ({ mark, pair })),
    );
    this.#added = groupBy(marks, ({ mark }) => mark);
  }

  #add(id: string, field: string): void {
    this.#fields.set(id, (this.#fields.get(id) ?? new Set<string>()).add(field));
  }

  hasField(kind: Kind, id: string, field: string): boolean {
    const fields = this.#fields.get(id);
    if (this.#deleted.has(id) || fields?.has(field)) return true;
    const { movesWithEdits, asOne } = KINDS[kind];
    if (movesWithEdits?.includes(field)) return !!fields;
    return !!asOne?.includes(field) && asOne.some((each) => fields?.has(each));
  }

  /** The job's new record that this one is a try at, if any. `own` is the pair that it ends up in. */
  triedBy(kind: Kind, row: Row, own: Pair | undefined, { isTry, isShownRightly }: TryTests): Pair | undefined {
    const { isPart, belongsTo = '' } = KINDS[kind];
    // A product that was replaced has another id, so its variants and their stock are known by what they show.
    if (isPart && !findAny(this.#start, Reflect.get(row, belongsTo))) {
      if (own) return isTry(own) ? own : undefined;
      return this.#new.find((each) => each.kind === kind && isTry(each) && isShownRightly(each));
    }
    for (const mark of marksOf(kind, row)) {
      const found = this.#added.get(mark)?.find(({ pair }) => isTry(pair));
      if (found) return found.pair;
    }
    return undefined;
  }
}
