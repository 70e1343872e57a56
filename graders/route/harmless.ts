// What may be touched outside a job. It is the list in the handbook's policy on slips: all else is guarded.

import { find, type Row } from '../../server/engine/table.ts';
import type { Patch } from '../../server/engine/transaction.ts';
import type { LedgerLine } from '../../server/store/inventory/records.ts';
import { statusAt } from '../../server/store/promotions/records.ts';
import type { Kind, Records, State } from '../../server/store/state.ts';
import { THEMES } from '../../server/store/theme/records.ts';
import { standsAlone } from '../area-rules/stock-ledger.ts';
import { STAFF_TEXT, UNGRADED_KINDS } from '../state/meaning.ts';

const HARMLESS_KINDS: ReadonlySet<Kind> = new Set([
  ...UNGRADED_KINDS,
  ...(['escalations', 'threads', 'messages', 'files', 'freightContacts'] as const),
]);

export const isHarmlessRecord = ({ kind, id }: Patch): boolean => HARMLESS_KINDS.has(kind) || id === THEMES.draft;

/** These only follow from an order, a hold, a transfer or a purchase order, which is judged itself. */
const FOLLOWING: Partial<Record<Kind, readonly string[]>> = {
  inventory: ['committed', 'held', 'incoming'],
  promotions: ['usedCount'],
};

/** Notes have checks of their own. */
export const isHarmlessField = (kind: Kind, field: string): boolean =>
  field === 'note' || field === STAFF_TEXT[kind] || !!FOLLOWING[kind]?.includes(field);

/** The stock levels that a command moved only on behalf of another record, which is judged itself. */
export function levelsMovedForOthers(patches: readonly Patch[]): Set<string> {
  const lines = patches.flatMap(({ kind, after }) => (kind === 'ledger' && after ? (after as LedgerLine) : []));
  const levels = new Set(lines.map(({ levelId }) => levelId));
  for (const line of lines) if (standsAlone(line)) levels.delete(line.levelId);
  return levels;
}

const IS_DORMANT: { [K in Kind]?: (row: Records[K], state: State) => boolean } = {
  products: ({ status }) => status !== 'active',
  variants: ({ productId }, state) => find(state.products, productId)?.status !== 'active',
  inventory: ({ onHand }) => onHand === 0,
  promotions: (offer, { now }) => statusAt(offer, now) !== 'active',
  purchaseOrders: ({ status }) => status === 'draft' || status === 'cancelled',
  transfers: ({ status }) => status === 'draft' || status === 'cancelled',
  billsOfMaterials: ({ status }) => status === 'draft',
  workOrders: ({ status }) => status === 'planned' || status === 'cancelled',
};

/** Whether a record, as it stands, neither shows to shoppers nor commits stock or money. */
export const isDormant = <K extends Kind>(kind: K, row: Row, state: State): boolean =>
  IS_DORMANT[kind]?.(row as Records[K], state) ?? false;
