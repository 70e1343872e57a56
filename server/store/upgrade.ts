// The one migration of stored data. Whatever opens a run or a data folder passes it through here, so that no other code
// meets an older record. Each kind says what its own lacked, in `defaults` and `upgrade`.

import { eventOf, type Fault } from '../engine/faults.ts';
import type { JournalEntry } from '../engine/journal.ts';
import type { StoreChange } from '../engine/store.ts';
import type { Row } from '../engine/table.ts';
import type { Patch } from '../engine/transaction.ts';
import { NO_NOTES } from './office/staff-notes.ts';
import { emptyState } from './registry.ts';
import { ALL_KINDS, KINDS, type Kind, type State } from './state.ts';

/** A note that was stored as plain text is one unsigned staff note. So is a purchase order's, which was for staff then. */
function withStaffNotes(row: Row, field: string | undefined): Row {
  if (!field || 'staffNotes' in row) return row;
  const text: string = Reflect.get(row, 'note') ?? '';
  const staffNotes = text ? [{ text, authorId: null, createdAt: null }] : NO_NOTES;
  return { ...row, ...{ note: '', [field]: text, staffNotes } };
}

function upgradeRow(kind: Kind, stored: Row | null): Row | null {
  const { noteField, defaults, upgrade } = KINDS[kind];
  const row = stored && { ...defaults, ...withStaffNotes(stored, noteField) };
  return row && upgrade ? upgrade(row) : row;
}

/** A stored state as this version reads it. Kinds of record that came later are as in a new store. */
export function upgradeState(stored: State): State {
  const state = { ...emptyState(stored.shop, stored.now), ...stored };
  for (const kind of ALL_KINDS) {
    const chunks = state[kind].chunks.map((chunk) => chunk.map((row) => upgradeRow(kind, row)));
    Object.assign(state, { [kind]: { ...state[kind], chunks } });
  }
  return state;
}

export const upgradePatches = (patches: readonly Patch[]): Patch[] =>
  patches.map((patch) => ({
    ...patch,
    before: upgradeRow(patch.kind, patch.before),
    after: upgradeRow(patch.kind, patch.after),
  }));

/** In format 1, only a colleague who got in first was not the agent. */
export const upgradeEntry = (entry: JournalEntry): JournalEntry => ({
  ...entry,
  actorType: entry.actorType ?? (entry.fault === 'colleague' ? 'colleague' : 'agent'),
  patches: upgradePatches(entry.patches),
});

/** In format 1, a change that fired a fault listed all those that were left. */
export function upgradeChanges(changes: readonly (StoreChange & { faults?: readonly Fault[] })[]): StoreChange[] {
  const last = changes.findLastIndex(({ faults }) => faults);
  return changes.map(({ faults = [], ...change }, place) => ({
    ...change,
    entries: change.entries.map(upgradeEntry),
    ...(place === last && { events: { removed: [], added: faults.map(eventOf) } }),
  }));
}
