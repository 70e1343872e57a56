import type { Transaction } from '../../engine/transaction.ts';
import { levelAt } from '../inventory/lookups.ts';
import { moveStock } from '../inventory/movements.ts';
import { unavailableIn } from '../inventory/records.ts';
import { availableAt, refuseShortages, releaseUnits, withCommitted } from '../orders/commitments.ts';
import { committedAt, isSplit, locationsOf, type Order, type OrderLine } from '../orders/records.ts';
import type { State } from '../state.ts';
import { shipmentsOf, unitsIn, unpackedOn } from './lookups.ts';
import type { Shipment } from './records.ts';

/** How many units of a line a location could send: what is committed to it there, and what is available there. */
export function sendableFrom(state: State, order: Order, line: OrderLine, locationId: string): number {
  const level = levelAt(state, line.variantId, locationId);
  // After a short count, not all that is committed is there.
  const own = level
    ? Math.min(committedAt(order, line, locationId), Math.max(0, level.onHand - unavailableIn(level)))
    : 0;
  return own + availableAt(state, line.variantId, locationId);
}

/** Refuses unless the location has the stock for all of these shipments of the order together. */
export function checkStockFor(state: State, order: Order, shipments: readonly Shipment[], locationId: string): void {
  const shortages = order.lines
    .map((line) => ({
      variantId: line.variantId,
      quantity: unitsIn(shipments, line.variantId),
      available: sendableFrom(state, order, line, locationId),
    }))
    .filter(({ quantity, available }) => quantity > available);
  refuseShortages(state, shortages, locationId);
}

/** The units that are committed to a line at a location, and in no parcel from there yet. */
export function unpackedAt(state: State, order: Order, line: OrderLine, locationId: string): number {
  const waiting = shipmentsOf(state, order.id).filter((each) => !each.shippedAt && each.locationId === locationId);
  const left = committedAt(order, line, locationId) - unitsIn(waiting, line.variantId);
  return Math.max(0, Math.min(left, unpackedOn(state, order, line)));
}

/** Where an order's next parcel leaves from: its first location that has units to pack, or that has all of `wanted`. */
export function nextOrigin(state: State, order: Order, wanted?: Shipment['lines']): string {
  const unitsAt = (id: string, variantId: string): number => {
    const line = order.lines.find((each) => each.variantId === variantId);
    return line ? unpackedAt(state, order, line, id) : 0;
  };
  const fits = (id: string): boolean =>
    wanted
      ? wanted.every(({ variantId, quantity }) => unitsAt(id, variantId) >= quantity)
      : order.lines.some(({ variantId }) => unitsAt(id, variantId) > 0);
  return locationsOf(order).find(fits) ?? order.locationId;
}

/** What a parcel holds if nobody says: a location's share of a split order, or else all that is in no shipment yet. */
export function restFor(state: State, order: Order, locationId: string): Shipment['lines'] {
  const linesOf = (unitsOn: (line: OrderLine) => number): Shipment['lines'] =>
    order.lines
      .map((line) => ({ variantId: line.variantId, quantity: unitsOn(line) }))
      .filter(({ quantity }) => quantity > 0);
  const share = isSplit(order) ? linesOf((line) => unpackedAt(state, order, line, locationId)) : [];
  return share.length > 0 ? share : linesOf((line) => unpackedOn(state, order, line));
}

/**
 * Takes a shipment's units off the shelves, and returns the order's lines as they then are. A location sends the units
 * that are committed there first, and then those on back order. Beyond those, it frees what was committed at others.
 */
export function pick(tx: Transaction, order: Order, shipment: Shipment): OrderLine[] {
  const { locationId } = shipment;
  checkStockFor(tx.state, order, [shipment], locationId);
  return order.lines.map((line) => {
    const units = unitsIn([shipment], line.variantId);
    if (units === 0) return line;
    const own = Math.min(units, committedAt(order, line, locationId));
    const taken = withCommitted(order, line, locationId, -own);
    const freed = releaseUnits(tx, order, taken, Math.max(0, units - taken.backordered), { reason: 'released' });
    const source = levelAt(tx.state, line.variantId, locationId);
    const changes = { onHand: -units, ...(own > 0 && { committed: -own }) };
    if (source) moveStock(tx, source.id, { reason: 'shipped', changes, orderId: order.id });
    return { ...freed, shipped: line.shipped + units, backordered: freed.backordered - units };
  });
}
