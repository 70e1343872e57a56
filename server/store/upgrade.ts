import { eventOf, type Fault } from '../engine/faults.ts';
import type { JournalEntry } from '../engine/journal.ts';
import type { StoreChange } from '../engine/store.ts';
import type { Row } from '../engine/table.ts';
import type { Patch } from '../engine/transaction.ts';
import { STAFF } from './office/roles.ts';
import { NO_NOTES, NOTE_FIELDS } from './office/staff-notes.ts';
import type { Order } from './orders/records.ts';
import { emptyState, type Kind, type Records, type State } from './state.ts';

/** Fields that came after the first stored runs, with the value that an older record has for them. */
const ADDED_FIELDS: { [K in Kind]?: Partial<Records[K]> } = {
  escalations: { evidenceId: null },
  inventory: { safetyStock: 0 },
  ledger: { recordId: null },
  orders: { note: '', placedBy: STAFF.owner },
};

/** A note that was stored as plain text is one unsigned staff note. So is a purchase order's, which was for staff then. */
function withStaffNotes(kind: Kind, row: Row): Row {
  const field = NOTE_FIELDS[kind];
  if (!field || 'staffNotes' in row) return row;
  const text: string = Reflect.get(row, 'note') ?? '';
  const staffNotes = text ? [{ text, authorId: null, createdAt: null }] : NO_NOTES;
  return { ...row, ...{ note: '', [field]: text, staffNotes } };
}

function upgradeRow(kind: Kind, stored: Row | null): Row | null {
  const row = stored && withStaffNotes(kind, stored);
  const added = ADDED_FIELDS[kind];
  if (!row || !added) return row;
  const lines =
    kind === 'orders' && (row as Order).lines.map((line) => ({ ...line, backordered: line.backordered ?? 0 }));
  return { ...added, ...row, ...(lines && { lines }) };
}

/** A stored state as this version reads it. Kinds of record that came later are as in a new store. */
export function upgradeState(stored: State): State {
  const state = { ...emptyState(stored.shop, stored.now), ...stored };
  for (const kind of Object.keys({ ...ADDED_FIELDS, ...NOTE_FIELDS }) as Kind[]) {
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
