// Tells the work of others from the agent's, by walking the journal.

import type { Step } from '../server/engine/command.ts';
import { executeAs } from '../server/engine/execute.ts';
import { byAgent, type JournalEntry, replay } from '../server/engine/journal.ts';
import { Refusal } from '../server/engine/refusal.ts';
import { type Row, slotOf } from '../server/engine/table.ts';
import { applyPatches, idsAddedBy, type Patch, patchesBetween } from '../server/engine/transaction.ts';
import { findAny, type State } from '../server/store/state.ts';
import { hasSeason } from '../server/store/trading/calendar.ts';
import { LruCache } from '../server/values/lru-cache.ts';
import { changedFields, sameValue } from './state/meaning.ts';

export interface Baseline {
  /** The start, plus what others did. The agent is never charged with this. */
  baseline: State;
  /** The `seq` of each entry by which someone built on the agent's work, as by resolving its escalation. */
  followUps: readonly number[];
}

interface Progress extends Baseline {
  /** The store itself, after this many entries. */
  state: State;
  walked: number;
}

/** A record that others add keeps its id, though the baseline lacks those that the agent added before it. */
function withIdsOf(baseline: State, { patches }: JournalEntry): State {
  const aligned = { ...baseline };
  for (const { kind, id } of patches.filter(({ before }) => !before).reverse())
    Object.assign(aligned, { [kind]: { ...baseline[kind], slots: slotOf(id) } });
  return aligned;
}

// Attempts at one job mostly meet the same few acts. Sharing the outcome lets them share what is expected after it.
const reruns = new WeakMap<State, LruCache<string, State | undefined>>();

/** The entry's command, run on a store in which the agent has done nothing. Undefined if it is refused there. */
function rerun(baseline: State, entry: JournalEntry): State | undefined {
  const { actor, actorType, command, input, patches, fault, at } = entry;
  // One who gets in before the agent does so at no set time.
  const now = fault ? baseline.now : at;
  const added = idsAddedBy(patches);
  const known = reruns.get(baseline) ?? new LruCache(64);
  reruns.set(baseline, known);
  return known.get(JSON.stringify([actor, command, input, now, added]), () => {
    try {
      return executeAs({ ...withIdsOf(baseline, entry), now }, { type: actorType, id: actor }, {
        command,
        input,
      } as Step).state;
    } catch (error) {
      if (error instanceof Refusal) return undefined;
      throw error;
    }
  });
}

/**
 * A field that the agent had not changed is as the entry really left it, since what others do may depend on the agent's
 * work elsewhere, as an order's total does on a price. One that it had changed is as the command would have left it.
 */
function withEntry(baseline: State, entry: JournalEntry, was: State, is: State): State | undefined {
  const again = rerun(baseline, entry);
  if (!again) return undefined;
  const rowOf = (id: string): Row | undefined => {
    const [untouched, found, left, supposed] = [baseline, was, is, again].map((state) => findAny(state, id));
    if (!untouched) return found ? undefined : left;
    if (!found || !left || !supposed) return found && !left ? undefined : supposed;
    const fields = changedFields(left, supposed).filter((field) =>
      sameValue(Reflect.get(untouched, field), Reflect.get(found, field)),
    );
    return { ...supposed, ...Object.fromEntries(fields.map((field) => [field, Reflect.get(left, field)])) };
  };
  const corrections = [...entry.patches, ...patchesBetween(baseline, again)].flatMap((patch): Patch | [] => {
    const [supposed, after] = [findAny(again, patch.id), rowOf(patch.id)];
    const isSame = supposed && after ? changedFields(supposed, after).length === 0 : supposed === after;
    return isSame ? [] : { ...patch, after: after ?? null };
  });
  return corrections.length > 0 ? applyPatches(again, corrections) : again;
}

function advance(from: Progress, journal: readonly JournalEntry[], entry: JournalEntry): Progress {
  const was = replay(from.state, journal.slice(from.walked, entry.seq - 1));
  const state = replay(was, [entry]);
  const onAgentsRecords = entry.patches.filter(({ id, before }) => before && !findAny(from.baseline, id));
  const done = { ...from, state, walked: entry.seq };
  // Deleting what the agent added takes its work back, so the work is to be done again.
  if (onAgentsRecords.some(({ after }) => !after)) return done;
  const baseline = onAgentsRecords.length === 0 && withEntry(from.baseline, entry, was, state);
  return baseline ? { ...done, baseline } : { ...done, followUps: [...from.followUps, entry.seq] };
}

// An entry has one past, so a journal that has grown or been forked is walked only from its last known entry.
const progress = new WeakMap<JournalEntry, Progress>();

export function workOfOthers({ start, journal }: { start: State; journal: readonly JournalEntry[] }): Baseline {
  let known: Progress = { baseline: start, followUps: [], state: start, walked: 0 };
  // In a season, nearly all that others do follows from the agent's work, and no baseline is compared with.
  if (hasSeason(start)) return known;
  for (const entry of journal.filter((each) => !byAgent(each) && each.outcome === 'committed')) {
    known = progress.get(entry) ?? advance(known, journal, entry);
    progress.set(entry, known);
  }
  return known;
}
