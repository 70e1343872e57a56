import { z } from 'zod';
import { defineCommand } from '../../engine/command.ts';
import { checkTransition } from '../../engine/life-cycle.ts';
import { invalid, Refusal } from '../../engine/refusal.ts';
import { get } from '../../engine/transaction.ts';
import { sum } from '../../values/money.ts';
import { listOf, plural, wholeNumber } from '../../values/text.ts';
import { moveStock, openLevel } from '../inventory/movements.ts';
import { labelOf } from '../labels.ts';
import { updateWithIncoming } from './incoming.ts';
import { isPutAway } from './lookups.ts';
import {
  awaitsPutAway,
  deliveryStatus,
  hasLostApproval,
  MAX_UNITS,
  outstandingOn,
  PURCHASE_LIFE_CYCLE,
  type PurchaseLine,
  type PurchaseOrder,
  RECEIPT_COUNTS,
  type Receipt,
  receipt,
  waitingOn,
} from './records.ts';
import { inCatalogOrder, variantLines } from './variant-lines.ts';
import { LOST_APPROVAL } from './warnings.ts';

const id = z.string();
const count = (description: string) => wholeNumber(0, MAX_UNITS).default(0).describe(description);

const unitsOn = (line: Receipt['lines'][number]): number => line.received + line.damaged + line.short;

/** The order's lines with a receipt's counts added, or with -1 taken off. */
const booking = (order: PurchaseOrder, booked: Receipt['lines'], sign: 1 | -1): PurchaseLine[] =>
  order.lines.map((line) => {
    const own = booked.find((each) => each.variantId === line.variantId);
    const sums = RECEIPT_COUNTS.map((name) => [name, line[name] + sign * (own?.[name] ?? 0)]);
    return { ...line, ...Object.fromEntries(sums) };
  });

export const receiveDelivery = defineCommand({
  name: 'purchaseOrders.receive',
  description:
    'Book a delivery against a sent purchase order. The counts are added to those booked before, and never pass the line. Stock moves only at put-away. The reply warns of a delivery note that was booked before.',
  permission: 'purchasing.receive',
  route: { method: 'POST', path: '/purchase-orders/:id/receipts' },
  kind: 'purchaseOrders',
  versioned: 'record',
  input: z.strictObject({
    id,
    reference: receipt.shape.reference.optional(),
    lines: variantLines({
      received: count('Units that came in good condition'),
      damaged: count('Units that came damaged, on top of those'),
      short: count('Units to write off, as they will not come. Leave out those that are to follow'),
    }),
  }),
  run(tx, { id, reference = '', lines }) {
    const order = tx.get('purchaseOrders', id);
    checkTransition(PURCHASE_LIFE_CYCLE, 'purchase order', order.status, 'received');
    if (hasLostApproval(order)) throw new Refusal('CONFLICT', LOST_APPROVAL);
    lines.forEach((each, index) => {
      const line = order.lines.find(({ variantId }) => variantId === each.variantId);
      const name = labelOf(tx.state, each.variantId);
      if (!line || lines.findIndex(({ variantId }) => variantId === each.variantId) < index) {
        throw invalid({ [`lines.${index}.variantId`]: `${name} is ${line ? 'listed twice' : 'not on this order'}.` });
      }
      if (unitsOn(each) > outstandingOn(line)) {
        const left = plural(outstandingOn(line), 'unit is', 'units are');
        throw invalid({
          [`lines.${index}.received`]: `That books ${unitsOn(each)} of ${name}, but ${left} outstanding.`,
        });
      }
    });
    const booked = inCatalogOrder(lines.filter((each) => unitsOn(each) > 0));
    if (booked.length === 0) throw invalid({ lines: 'Enter at least one unit.' });
    tx.insert('receipts', { purchaseOrderId: id, reference, lines: booked, receivedBy: tx.actor });
    const next = booking(order, booked, 1);
    return updateWithIncoming(tx, order, { lines: next, status: deliveryStatus(next) });
  },
  summarize({ id, reference, lines }, state) {
    const counts = RECEIPT_COUNTS.flatMap((name) => {
      const units = sum(lines.map((line) => line[name]));
      return units > 0 ? `${units} ${name}` : [];
    });
    return `Booked ${reference ? `delivery ${reference}` : 'a delivery'} on ${labelOf(state, id)}: ${listOf(counts)}`;
  },
});

export const deleteReceipt = defineCommand({
  name: 'receipts.delete',
  description: 'Undo a receipt whose units have not been put away. They become outstanding again.',
  permission: 'purchasing.receive',
  route: { method: 'DELETE', path: '/receipts/:id' },
  kind: 'receipts',
  versioned: 'record',
  input: z.strictObject({ id }),
  run(tx, { id }) {
    const undone = tx.get('receipts', id);
    if (isPutAway(tx.state, undone))
      throw new Refusal('CONFLICT', 'Its units have been put away, so this receipt must stay.');
    const order = tx.get('purchaseOrders', undone.purchaseOrderId);
    const next = booking(order, undone.lines, -1);
    tx.remove('receipts', id);
    updateWithIncoming(tx, order, { lines: next, status: deliveryStatus(next) });
    return null;
  },
  summarize: ({ id }, state) => `Undid the receipt ${labelOf(state, id)}`,
});

export const putAway = defineCommand({
  name: 'purchaseOrders.putAway',
  description:
    'Move all that has arrived on a purchase order into stock at its location. Damaged units go on hand as damaged, so they are not available.',
  permission: 'purchasing.receive',
  route: { method: 'POST', path: '/purchase-orders/:id/put-away' },
  kind: 'purchaseOrders',
  versioned: 'record',
  input: z.strictObject({ id }),
  run(tx, { id }) {
    const order = tx.get('purchaseOrders', id);
    if (!awaitsPutAway(order)) throw new Refusal('CONFLICT', 'Nothing on this purchase order waits to be put away.');
    for (const line of order.lines.filter((each) => waitingOn(each) > 0)) {
      const damaged = line.damaged - line.damagedPutAway;
      const changes = { onHand: waitingOn(line), ...(damaged > 0 && { damaged }) };
      moveStock(tx, openLevel(tx, line.variantId, order.locationId).id, { reason: 'put_away', changes, recordId: id });
    }
    const lines = order.lines.map((line) => ({ ...line, putAway: line.received, damagedPutAway: line.damaged }));
    return updateWithIncoming(tx, order, { lines });
  },
  summarize({ id }, state) {
    const { lines, locationId } = get(state, 'purchaseOrders', id);
    return `Put away ${plural(sum(lines.map(waitingOn)), 'unit')} from ${labelOf(state, id)} at ${labelOf(state, locationId)}`;
  },
});
