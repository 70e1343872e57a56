import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { defineCommand } from '../../engine/command.ts';
import { checkTransition } from '../../engine/life-cycle.ts';
import { invalid, Refusal } from '../../engine/refusal.ts';
import { get, type Transaction } from '../../engine/transaction.ts';
import { formatMoney } from '../../values/money.ts';
import { humanize } from '../../values/text.ts';
import { addDays } from '../../values/time.ts';
import { labelOf } from '../labels.ts';
import { newStaffNote } from '../office/staff-notes.ts';
import type { State } from '../state.ts';
import { todayIn } from '../state.ts';
import { linesAsSent } from '../trading/rules.ts';
import { updateWithIncoming } from './incoming.ts';
import { supplierItemFor } from './lookups.ts';
import {
  awaitsDelivery,
  hasLostApproval,
  isUnsent,
  PURCHASE_LIFE_CYCLE,
  type PurchaseLine,
  type PurchaseOrder,
  type PurchaseStatus,
  purchaseLine,
  purchaseOrder,
  totalOf,
} from './records.ts';
import { checkVariantLines, inCatalogOrder, variantLines } from './variant-lines.ts';

const id = z.string();
const note = purchaseOrder.shape.note.optional();
const staffNote = newStaffNote.optional();
const lines = variantLines({
  quantity: purchaseLine.shape.quantity,
  unitCost: purchaseLine.shape.unitCost.optional().describe("By default, the line's present cost or the supplier's"),
});

const NOTHING_BOOKED = { received: 0, damaged: 0, short: 0, putAway: 0, damagedPutAway: 0 };

function linesFrom(
  tx: Transaction,
  order: Pick<PurchaseOrder, 'supplierId' | 'lines'>,
  wanted: z.output<typeof lines>,
): PurchaseLine[] {
  checkVariantLines(tx, 'lines', wanted);
  const next = wanted.map(({ variantId, quantity, unitCost: typed }, index) => {
    const present = order.lines.find((line) => line.variantId === variantId);
    const unitCost = typed ?? (present ?? supplierItemFor(tx.state, order.supplierId, variantId))?.unitCost;
    if (unitCost === undefined) {
      const [supplier, variant] = [order.supplierId, variantId].map((each) => labelOf(tx.state, each));
      throw invalid({
        [`lines.${index}.unitCost`]: `${supplier} does not list ${variant}. Add it to the supplier's items first, or give its cost.`,
      });
    }
    return { variantId, quantity, unitCost, ...NOTHING_BOOKED, ...(present && { ...present, quantity, unitCost }) };
  });
  return inCatalogOrder(next);
}

/** The order, once its move to `status` is found legal. */
function movable(tx: Transaction, id: string, status: PurchaseStatus): PurchaseOrder {
  const order = tx.get('purchaseOrders', id);
  checkTransition(PURCHASE_LIFE_CYCLE, 'purchase order', order.status, status);
  return order;
}

const withSupplier = (state: State, id: string): string =>
  `${labelOf(state, id)} to ${labelOf(state, get(state, 'purchaseOrders', id).supplierId)}`;

const transition = (verb: string) =>
  ({
    name: `purchaseOrders.${verb}`,
    permission: 'purchasing.write',
    route: { method: 'POST', path: `/purchase-orders/:id/${verb}` },
    kind: 'purchaseOrders',
    versioned: 'record',
    input: z.strictObject({ id }),
  }) as const;

export const createPurchaseOrder = defineCommand({
  name: 'purchaseOrders.create',
  description: 'Draft a purchase order. Quantities are units, not cases.',
  permission: 'purchasing.write',
  route: { method: 'POST', path: '/purchase-orders' },
  kind: 'purchaseOrders',
  creates: true,
  input: z.strictObject({ supplierId: id, locationId: id, lines, note, staffNote }),
  run(tx, { supplierId, locationId, lines, note = '', staffNote = '' }) {
    tx.checkExist('suppliers', 'supplierId', [supplierId]);
    tx.checkExist('locations', 'locationId', [locationId]);
    return tx.insert('purchaseOrders', {
      ...{ supplierId, locationId, status: 'draft', lines: linesFrom(tx, { supplierId, lines: [] }, lines) },
      ...{ approvedBy: null, sentOn: null, expectedOn: null, note, staffNote },
    }).id;
  },
  summarize: ({ supplierId }, state) => `Drafted a purchase order to ${labelOf(state, supplierId)}`,
});

function checkEditable(before: PurchaseOrder, after: PurchaseOrder): void {
  const differs = (read: (order: PurchaseOrder) => unknown): boolean => !isDeepStrictEqual(read(before), read(after));
  const refuse = (rule: string): Refusal =>
    new Refusal('CONFLICT', `This purchase order is ${humanize(before.status).toLowerCase()}, so ${rule}.`);
  if (isUnsent(before)) {
    if (after.expectedOn) throw invalid({ expectedOn: 'The day of delivery is set when the order is sent.' });
    if (before.status !== 'draft' && after.lines.length === 0) throw invalid({ lines: 'Keep at least one line.' });
  } else if (!awaitsDelivery(before)) {
    if (differs((order) => ({ ...order, note: '', staffNote: '', staffNotes: [] })))
      throw refuse('only its notes can change');
  } else if (differs((order) => [order.locationId, order.lines.map((line) => [line.variantId, line.quantity])])) {
    throw refuse('only its costs, its day of delivery and its notes can change');
  }
}

export const updatePurchaseOrder = defineCommand({
  name: 'purchaseOrders.update',
  description:
    'Change a purchase order; `lines` replaces all of its lines. If its total rises it needs approval again, even once it is sent. A sent one can change only its costs, expectedOn and the notes.',
  permission: 'purchasing.write',
  route: { method: 'PATCH', path: '/purchase-orders/:id' },
  kind: 'purchaseOrders',
  versioned: 'record',
  input: z.strictObject({
    id,
    locationId: id.optional(),
    lines: lines.optional(),
    expectedOn: purchaseOrder.shape.expectedOn.unwrap().optional(),
    note,
    staffNote,
  }),
  run(tx, { id, lines, ...edits }) {
    const before = tx.get('purchaseOrders', id);
    tx.checkExist('locations', 'locationId', [edits.locationId]);
    const after = tx.update('purchaseOrders', id, { ...edits, lines: lines && linesFrom(tx, before, lines) });
    checkEditable(before, { ...after, version: before.version, updatedAt: before.updatedAt });
    // An overdue order keeps its day through an edit of anything else.
    if (after.expectedOn && after.expectedOn !== before.expectedOn && after.expectedOn < todayIn(tx.state))
      throw invalid({ expectedOn: 'Enter today or a later day.' });
    if (totalOf(after) > totalOf(before)) {
      const status = before.status === 'approved' ? 'pending_approval' : before.status;
      tx.update('purchaseOrders', id, { status, approvedBy: null });
    }
    return id;
  },
  summarize: ({ id }, state) => `Edited the purchase order ${labelOf(state, id)}`,
});

export const deletePurchaseOrder = defineCommand({
  name: 'purchaseOrders.delete',
  description: 'Delete a draft purchase order.',
  permission: 'purchasing.write',
  route: { method: 'DELETE', path: '/purchase-orders/:id' },
  kind: 'purchaseOrders',
  versioned: 'record',
  input: z.strictObject({ id }),
  run(tx, { id }) {
    if (tx.get('purchaseOrders', id).status !== 'draft') {
      throw new Refusal('CONFLICT', 'Only a draft can be deleted. One that is not sent yet can go back to draft.');
    }
    tx.remove('purchaseOrders', id);
    return null;
  },
  summarize: ({ id }, state) => `Deleted the purchase order ${labelOf(state, id)}`,
});

export const submitPurchaseOrder = defineCommand({
  ...transition('submit'),
  description: 'Submit a draft purchase order for approval.',
  run(tx, { id }) {
    if (movable(tx, id, 'pending_approval').lines.length === 0)
      throw invalid({ lines: 'Add at least one line first.' });
    return tx.update('purchaseOrders', id, { status: 'pending_approval' }).id;
  },
  summarize: ({ id }, state) => `Submitted ${labelOf(state, id)} for approval`,
});

export const approvePurchaseOrder = defineCommand({
  ...transition('approve'),
  description: 'Approve a purchase order that is pending approval, or a sent one whose total has risen since.',
  permission: 'purchasing.approve',
  run(tx, { id }) {
    const approvedBy = tx.actor;
    if (hasLostApproval(tx.get('purchaseOrders', id))) return tx.update('purchaseOrders', id, { approvedBy }).id;
    return updateWithIncoming(tx, movable(tx, id, 'approved'), { status: 'approved', approvedBy });
  },
  summarize: ({ id }, state) =>
    `Approved ${labelOf(state, id)} at ${formatMoney(totalOf(get(state, 'purchaseOrders', id)))}`,
});

export const reopenPurchaseOrder = defineCommand({
  ...transition('reopen'),
  description: 'Take a purchase order that is not sent yet back to draft. Any approval lapses.',
  run: (tx, { id }) => updateWithIncoming(tx, movable(tx, id, 'draft'), { status: 'draft', approvedBy: null }),
  summarize: ({ id }, state) => `Took ${labelOf(state, id)} back to draft`,
});

export const sendPurchaseOrder = defineCommand({
  ...transition('send'),
  description: 'Send an approved purchase order to its supplier. This cannot be undone. Its units become incoming.',
  irreversible: true,
  run(tx, { id }) {
    const order = movable(tx, id, 'sent');
    const sentOn = todayIn(tx.state);
    const expectedOn = addDays(sentOn, tx.get('suppliers', order.supplierId).leadTimeDays);
    return updateWithIncoming(tx, order, { status: 'sent', sentOn, expectedOn, lines: linesAsSent(tx.state, order) });
  },
  summarize: ({ id }, state) => `Sent ${withSupplier(state, id)}`,
});

export const cancelPurchaseOrder = defineCommand({
  ...transition('cancel'),
  description: 'Cancel a purchase order, for good. Once a delivery is booked, write the rest off as short instead.',
  run: (tx, { id }) => updateWithIncoming(tx, movable(tx, id, 'cancelled'), { status: 'cancelled' }),
  summarize: ({ id }, state) => `Cancelled ${withSupplier(state, id)}`,
});
