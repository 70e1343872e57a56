import { isDeepStrictEqual } from 'node:util';
import { BOOKKEEPING } from '../store/changes.ts';
import { KINDS } from '../store/state.ts';
import type { Patch } from './transaction.ts';

const textOf = (value: unknown): string => JSON.stringify(value).toLowerCase();

/** Whether a new record holds one of these ids or texts as a whole value, in any letter case. */
function holdsAny(row: object, keys: readonly string[]): boolean {
  const text = textOf(row);
  return keys.some((key) => text.includes(textOf(key)));
}

/** Makes a function that gives those of the `owners` of whose marks a new record holds any, and reads the record once. */
export function byMarks<T extends { marks?: readonly string[] }>(owners: readonly T[]): (row: object) => T[] {
  const marked = owners.flatMap((owner) => (owner.marks?.length ? { owner, texts: owner.marks.map(textOf) } : []));
  return (row) => {
    const text = textOf(row);
    return marked.filter(({ texts }) => texts.some((each) => text.includes(each))).map(({ owner }) => owner);
  };
}

/**
 * Whether a change is work on one of these records, or adds a record that names one. Staff notes, drafts, archiving and
 * escalations are no work, but sent mail is, and so is a change to one of these files.
 */
export function worksOn({ kind, id, before, after }: Patch, keys: readonly string[]): boolean {
  const { isLog, isHarmless, editsAreWork, hasLeft, noteField, draftId } = KINDS[kind];
  if (after && hasLeft?.(after)) return holdsAny(after, keys);
  if (isLog || id === draftId || (isHarmless && !(editsAreWork && before))) return false;
  if (!before) return !!after && holdsAny(after, keys);
  if (!keys.includes(id)) return false;
  const differs = (field: string): boolean =>
    !BOOKKEEPING.has(field) &&
    field !== noteField &&
    !isDeepStrictEqual(Reflect.get(before, field), Reflect.get(after ?? {}, field));
  return Object.keys(before).some(differs);
}
