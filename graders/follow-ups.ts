import type { JournalEntry } from '../server/engine/journal.ts';
import type { Row } from '../server/engine/table.ts';
import { applyPatches, type Patch } from '../server/engine/transaction.ts';
import { findAny, type State } from '../server/store/state.ts';
import { sameValue } from './state/meaning.ts';

/** The same change, made to a record that lacks an earlier one. A count moves by as much, and anything else is set. */
function rebased(patch: Patch, row: Row | undefined): Patch {
  const { before, after } = patch;
  if (!row || !before || !after) return patch;
  const changes = Object.entries(after).flatMap(([field, value]) => {
    const [old, own] = [before, row].map((each) => Reflect.get(each, field));
    if (sameValue(old, value)) return [];
    return [[field, [old, own, value].every(Number.isFinite) ? own + value - old : value]];
  });
  return { ...patch, after: { ...row, ...Object.fromEntries(changes) } };
}

/**
 * The store without what others built on the agent's work, so that the work is judged as the agent left it. No rule is
 * run, so a stored attempt gives the same in every later version.
 */
export function withoutFollowUps(
  { start, journal, state: end }: { start: State; journal: readonly JournalEntry[]; state: State },
  followUps: readonly number[],
): State {
  if (followUps.length === 0) return end;
  const affected = new Set<string>();
  let state = start;
  for (const { seq, patches, at } of journal) {
    if (followUps.includes(seq)) for (const { id } of patches) affected.add(id);
    else {
      const own = patches.map((patch) => (affected.has(patch.id) ? rebased(patch, findAny(state, patch.id)) : patch));
      state = applyPatches(state, own, at);
    }
  }
  return { ...state, now: end.now };
}
