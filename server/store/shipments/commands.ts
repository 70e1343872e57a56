import { z } from 'zod';
import { defineCommand } from '../../engine/command.ts';
import { checkTransition } from '../../engine/life-cycle.ts';
import { invalid, Refusal } from '../../engine/refusal.ts';
import { get, type Transaction } from '../../engine/transaction.ts';
import { humanize, plural, requiredLine } from '../../values/text.ts';
import { fromLocal, type Instant, shortDate, toLocal } from '../../values/time.ts';
import { labelOf } from '../labels.ts';
import { wantedLines } from '../orders/commands.ts';
import { mergeLines } from '../orders/placing.ts';
import { isOpen, ORDER_LIFE_CYCLE, type Order, unshippedOn } from '../orders/records.ts';
import type { State } from '../state.ts';
import { numberAfter, parcelNumber, shipmentsOf, unpackedOn } from './lookups.ts';
import { checkStockFor, nextOrigin, pick, restFor } from './picking.ts';
import { SHIPMENT_LIFE_CYCLE, type Shipment, shipment } from './records.ts';

const id = z.string();

const tracking = {
  carrier: shipment.shape.carrier.unwrap().optional(),
  // Labels print it in groups, and people type it in either case.
  trackingNumber: requiredLine(60)
    .overwrite((text) => text.replace(/\s/g, '').toUpperCase())
    .regex(/^[A-Za-z0-9 -]{6,40}$/, 'Use 6 to 40 letters, digits and hyphens.')
    .optional(),
};

const deliveredOn = z.iso
  .date('Enter a date as YYYY-MM-DD.')
  .optional()
  .describe("The day on which it arrived, in the store's time zone");

function checkRemaining(state: State, order: Order, lines: Shipment['lines']): void {
  if (lines.length === 0) throw new Refusal('CONFLICT', 'Every unit of this order is already in a shipment.');
  for (const { variantId, quantity } of lines) {
    const line = order.lines.find((each) => each.variantId === variantId);
    if (!line) throw invalid({ lines: `${labelOf(state, variantId)} is not in order #${order.number}.` });
    const left = unpackedOn(state, order, line);
    if (quantity > left)
      throw invalid({ lines: `${line.title} has ${plural(left, 'unit')} left to ship, not ${quantity}.` });
  }
}

export const createShipment = defineCommand({
  name: 'shipments.create',
  description: 'Prepare a pending shipment of a confirmed order. No stock moves until it is shipped.',
  permission: 'shipments.write',
  route: { method: 'POST', path: '/shipments' },
  kind: 'shipments',
  creates: true,
  input: z.strictObject({
    orderId: id,
    lines: wantedLines
      .optional()
      .describe("By default, every unit that is in no shipment yet. Of a split order, only the location's share"),
    locationId: id
      .optional()
      .describe(
        "Where it leaves from. By default, the order's location, or of a split order the next with units to pack",
      ),
    ...tracking,
  }),
  run(tx, { orderId, carrier = null, trackingNumber = null, ...input }) {
    tx.checkExist('orders', 'orderId', [orderId]);
    tx.checkExist('locations', 'locationId', [input.locationId]);
    const order = tx.get('orders', orderId);
    if (order.status === 'pending') throw new Refusal('CONFLICT', 'Confirm this order before you ship it.');
    if (!isOpen(order)) {
      throw new Refusal(
        'CONFLICT',
        `This order is ${humanize(order.status).toLowerCase()}, so it has nothing to ship.`,
      );
    }
    const wanted = input.lines && [...mergeLines(input.lines)];
    const { locationId = nextOrigin(tx.state, order, wanted) } = input;
    const lines = wanted ?? [...mergeLines(restFor(tx.state, order, locationId))];
    checkRemaining(tx.state, order, lines);
    const fields = { orderId, locationId, lines, carrier, trackingNumber, shippedAt: null, deliveredAt: null };
    const created = tx.insert('shipments', { status: 'pending', ...fields });
    const waiting = shipmentsOf(tx.state, orderId).filter((each) => !each.shippedAt && each.locationId === locationId);
    checkStockFor(tx.state, order, waiting, locationId);
    return created.id;
  },
  summarize: ({ orderId }, state) =>
    `Prepared shipment ${labelOf(state, orderId)}-S${numberAfter(shipmentsOf(state, orderId))}`,
});

export const shipShipment = defineCommand({
  name: 'shipments.ship',
  description:
    'Hand a pending shipment to its carrier. It needs a carrier and a tracking number, and consumes the stock.',
  permission: 'shipments.write',
  route: { method: 'POST', path: '/shipments/:id/ship' },
  kind: 'shipments',
  versioned: 'record',
  input: z.strictObject({ id, ...tracking }),
  run(tx, { id, ...given }) {
    checkTransition(SHIPMENT_LIFE_CYCLE, 'shipment', tx.get('shipments', id).status, 'shipped');
    const { now } = tx.state;
    const sent = tx.update('shipments', id, { ...given, status: 'shipped', shippedAt: now });
    if (!sent.carrier || !sent.trackingNumber) {
      throw invalid({
        ...(!sent.carrier && { carrier: 'Choose a carrier.' }),
        ...(!sent.trackingNumber && { trackingNumber: 'Enter the tracking number.' }),
      });
    }
    const order = tx.get('orders', sent.orderId);
    const lines = pick(tx, order, sent);
    const status = lines.some((line) => unshippedOn(line) > 0) ? 'partly_shipped' : 'shipped';
    if (status !== order.status) checkTransition(ORDER_LIFE_CYCLE, 'order', order.status, status);
    tx.update('orders', order.id, { lines, status, shippedAt: order.shippedAt ?? now });
    return id;
  },
  summarize: ({ id }, state) =>
    `Shipped ${labelOf(state, id)} from ${labelOf(state, get(state, 'shipments', id).locationId)}`,
});

/** A day stands for its noon, or for the nearest moment between shipping and now. */
function arrivalOn({ now, shop: { timeZone } }: State, shippedAt: Instant, day: string): Instant {
  const [first, last] = [toLocal(shippedAt, timeZone).date, toLocal(now, timeZone).date];
  if (day < first || day > last) {
    throw invalid({ deliveredOn: `Enter a day from ${first}, when it was shipped, to ${last}, which is today.` });
  }
  const noon = fromLocal(day, '12:00', timeZone);
  return noon < shippedAt ? shippedAt : noon > now ? now : noon;
}

/** An order is delivered once all of it has shipped and its last parcel has arrived. */
function recordArrival(tx: Transaction, { id, orderId, shippedAt }: Shipment, day: string | undefined): void {
  const deliveredAt = day && shippedAt ? arrivalOn(tx.state, shippedAt, day) : tx.state.now;
  tx.update('shipments', id, { status: 'delivered', deliveredAt });
  const arrivals = shipmentsOf(tx.state, orderId).map((each) => each.deliveredAt);
  if (isOpen(tx.get('orders', orderId)) || arrivals.includes(null)) return;
  tx.update('orders', orderId, { status: 'delivered', deliveredAt: arrivals.sort().at(-1) });
}

export const deliverShipment = defineCommand({
  name: 'shipments.deliver',
  description:
    'Book the delivery of a shipped shipment, by default as of now. An order is delivered with its last parcel.',
  permission: 'shipments.write',
  route: { method: 'POST', path: '/shipments/:id/deliver' },
  kind: 'shipments',
  versioned: 'record',
  input: z.strictObject({ id, deliveredOn }),
  run(tx, { id, deliveredOn }) {
    const current = tx.get('shipments', id);
    checkTransition(SHIPMENT_LIFE_CYCLE, 'shipment', current.status, 'delivered');
    recordArrival(tx, current, deliveredOn);
    return id;
  },
  summarize: ({ id, deliveredOn }, state) =>
    `Marked ${labelOf(state, id)} as delivered${deliveredOn ? ` on ${shortDate(deliveredOn)}` : ''}`,
});

export const updateShipment = defineCommand({
  name: 'shipments.update',
  description: "Correct a shipment's carrier or tracking number, or the day on which a delivered one arrived.",
  permission: 'shipments.write',
  route: { method: 'PATCH', path: '/shipments/:id' },
  kind: 'shipments',
  versioned: 'record',
  input: z.strictObject({ id, ...tracking, deliveredOn }),
  run(tx, { id, deliveredOn, ...given }) {
    const current = tx.update('shipments', id, given);
    if (deliveredOn === undefined) return id;
    if (!current.deliveredAt) throw invalid({ deliveredOn: 'This shipment has not been delivered.' });
    if (deliveredOn !== toLocal(current.deliveredAt, tx.state.shop.timeZone).date)
      recordArrival(tx, current, deliveredOn);
    return id;
  },
  summarize: ({ id }, state) => `Edited shipment ${labelOf(state, id)}`,
});

export const deleteShipment = defineCommand({
  name: 'shipments.delete',
  description: 'Discard a pending shipment. The others keep their numbers.',
  permission: 'shipments.write',
  route: { method: 'DELETE', path: '/shipments/:id' },
  kind: 'shipments',
  versioned: 'record',
  input: z.strictObject({ id }),
  run(tx, { id }) {
    const { orderId, shippedAt } = tx.get('shipments', id);
    if (shippedAt) throw new Refusal('CONFLICT', 'A shipment that has left stays on record.');
    const parcels = shipmentsOf(tx.state, orderId);
    const next = parcels[parcels.findIndex((each) => each.id === id) + 1];
    if (next) tx.update('shipments', next.id, { number: parcelNumber(tx.state, next) });
    tx.remove('shipments', id);
    return null;
  },
  summarize: ({ id }, state) => `Discarded shipment ${labelOf(state, id)}`,
});
