import { isDeepStrictEqual } from 'node:util';
import { canonicalJson } from '../../server/engine/hash.ts';
import type { Row } from '../../server/engine/table.ts';
import { BOOKKEEPING } from '../../server/store/changes.ts';
import type { Meaning } from '../../server/store/kind.ts';
import { labelOf } from '../../server/store/labels.ts';
import { findAny, findWithKind, KINDS, type Kind, kindOf, type State } from '../../server/store/state.ts';

/** The title or note that only staff see. */
export function staffTextOf(kind: Kind): string | null | undefined {
  const { noteField, staffText = noteField } = KINDS[kind];
  return staffText;
}

export function sameValue(a: unknown, b: unknown): boolean {
  if ((a ?? null) === (b ?? null)) return true;
  // Most values that differ are plain ones, and writing them as JSON is most of an audit's time.
  if (typeof a === 'string' && typeof b === 'string') return false;
  if (Number.isFinite(a) && Number.isFinite(b)) return false;
  if (Array.isArray(a) && Array.isArray(b))
    return a.length === b.length && a.every((each, at) => sameValue(each, b[at]));
  return isDeepStrictEqual(a, b) || canonicalJson(a ?? null) === canonicalJson(b ?? null);
}

export const changedFields = (before: object, after: object): string[] =>
  Object.keys({ ...before, ...after }).filter(
    (field) => !BOOKKEEPING.has(field) && !sameValue(Reflect.get(before, field), Reflect.get(after, field)),
  );

function nameOfNew(state: State, id: string): string {
  const found = findWithKind(state, id);
  return found?.kind.nameWhenNew?.(found.row, state) ?? labelOf(state, id);
}

/** `inJob` is for a record that the job creates or changes. */
export function meaningOf(kind: Kind, row: Row, state: State, start: State, inJob: boolean): Meaning {
  const { meaning: normalize, unordered } = KINDS[kind];
  // Generated ids depend on the order of work, so a reference to a new record goes by that record's name.
  const reference = (id: unknown): unknown =>
    typeof id === 'string' && kindOf(id) && !findAny(start, id) ? `${nameOfNew(state, id)} (new)` : id;
  const meaning: Record<string, unknown> = {};
  for (const [field, raw] of Object.entries(normalize?.(row, { state, start, inJob }) ?? row)) {
    if (BOOKKEEPING.has(field)) continue;
    let value = raw;
    if (/Ids?$/.test(field)) value = Array.isArray(raw) ? raw.map(reference) : reference(raw);
    meaning[field] = unordered?.includes(field) ? (value as string[]).toSorted() : value;
  }
  return meaning;
}
