import { rows } from '../../engine/table.ts';
import { get, type Transaction } from '../../engine/transaction.ts';
import type { Random } from '../../values/random.ts';
import { availableIn } from '../inventory/records.ts';
import { LOCATIONS } from '../inventory/seed.ts';
import { STAFF } from '../office/roles.ts';
import { statusAt } from '../promotions/records.ts';
import type { Timeline } from '../seed/timeline.ts';
import { deliver, inventTracking, pack, send } from '../shipments/seed.ts';
import { cancelOrder, confirmOrder } from './commands.ts';
import { availableAt } from './commitments.ts';
import { isOnSale, placeOrder } from './placing.ts';

const ORDERS = 600;
const MAX_TRIES = 2000;
const NOTES = ['A gift: leave out the packing slip.', 'Asked us to wrap each piece by itself.', 'Ordered by phone.'];
const CANCEL_REASONS = ['Ordered by mistake', 'The customer changed their mind', 'Needed it sooner'];

function pickLines(
  tx: Transaction,
  random: Random,
  locationId: string,
  count: number,
): { variantId: string; quantity: number }[] {
  const lines = new Map<string, number>();
  for (let tries = 0; lines.size < count && tries < MAX_TRIES; tries++) {
    const variant = random.pick(rows(tx.state.variants));
    const quantity = random.pick([1, 1, 1, 2, 2, 4]);
    if (availableAt(tx.state, variant.id, locationId) >= quantity && isOnSale(tx.state, variant.id))
      lines.set(variant.id, quantity);
  }
  if (lines.size === 0) throw new Error('The catalog has nothing on sale and in stock to order.');
  return [...lines].map(([variantId, quantity]) => ({ variantId, quantity }));
}

/** With `waits`, the customer also wants something that is sold out, and takes it on back order. */
function place(tx: Transaction, random: Random, lineCount: number, waits: boolean, scale: number): string {
  const customer = random.pick(rows(tx.state.customers));
  const locationId = random.chance(0.8) || scale < 1 ? LOCATIONS.warehouse : LOCATIONS.depot;
  const liveCodes = rows(tx.state.promotions).flatMap(
    (each) => (statusAt(each, tx.state.now) === 'active' && each.code) || [],
  );
  const codes = random.chance(0.35) ? [random.pick(liveCodes)] : [];
  const lines = pickLines(tx, random, locationId, lineCount);
  const soldOut = (waits ? rows(tx.state.inventory) : []).filter(
    (level) => level.locationId === locationId && availableIn(level) === 0 && isOnSale(tx.state, level.variantId),
  );
  if (soldOut.length > 0) lines.push({ variantId: random.pick(soldOut).variantId, quantity: 1 });
  const note = random.chance(0.04) ? random.pick(NOTES) : '';
  return placeOrder(tx, { lines, codes, customerId: customer.id }, locationId, { backorder: waits, note });
}

export function seedOrders(timeline: Timeline): void {
  const { builder } = timeline;
  const { random } = builder;
  const orders = Math.round(ORDERS * timeline.scale);
  for (let index = 0; index < orders; index++) {
    const spread = (index + 0.1 + random.next() * 0.8) / orders;
    // In a small store only the last order is still open, so that most of its stock is free for a job.
    const placed = timeline.scale < 1 && index > 0 ? 12 + spread * 78 : spread * 90;
    const heldBack = placed > 3 && placed < 12 && index % 8 === 0;
    const lineCount = heldBack ? 2 : random.pick([1, 1, 1, 2, 2, 3]);
    let id = '';
    /** One parcel, with the order's first line that is in stock or with all that is left. */
    const parcel = (days: number, whole: boolean): void => {
      let shipmentId = '';
      const after = (more: number, work: (tx: Transaction) => void): void =>
        timeline.at(placed - days - more, () => builder.edit(STAFF.warehouse, work));
      after(0, (tx) => {
        const first = get(tx.state, 'orders', id)
          .lines.filter((line) => line.backordered === 0)
          .slice(0, 1);
        shipmentId = pack(tx, id, whole ? undefined : first);
      });
      after(0.5 + random.next(), (tx) => send(tx, shipmentId, inventTracking(random)));
      after(4.5 + random.next() * 2, (tx) => deliver(tx, shipmentId));
    };

    timeline.at(placed, () => {
      id = builder.edit(STAFF.owner, (tx) =>
        place(tx, random, lineCount, heldBack && index % 16 === 0, timeline.scale),
      );
    });
    if (!heldBack && index % 25 === 7) {
      timeline.at(placed - 0.5, () =>
        builder.run(STAFF.owner, cancelOrder, { id, reason: random.pick(CANCEL_REASONS) }),
      );
      continue;
    }
    timeline.at(placed - 0.7, () => builder.edit(STAFF.owner, (tx) => confirmOrder.run(tx, { id })));
    const split = lineCount > 1 && index % 20 === 3;
    parcel(1.5, !heldBack && !split);
    if (split) parcel(2, true);
  }
}
