import { isDeepStrictEqual } from 'node:util';
import { BOOKKEEPING } from '../store/changes.ts';
import { KINDS } from '../store/state.ts';
import type { Patch } from './transaction.ts';

/** Whether a new record holds one of these ids or texts as a whole value, in any letter case. */
export function holdsAny(row: object, keys: readonly string[]): boolean {
  const text = JSON.stringify(row).toLowerCase();
  return keys.some((key) => text.includes(JSON.stringify(key).toLowerCase()));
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
