import type { Transaction } from '../../engine/transaction.ts';
import { levelAt } from '../inventory/lookups.ts';
import { moveStock } from '../inventory/movements.ts';
import { unavailableIn } from '../inventory/records.ts';
import { availableAt, refuseShortages } from '../orders/commitments.ts';
import { committedOn, type Order, type OrderLine } from '../orders/records.ts';
import type { State } from '../state.ts';
import { unitsIn } from './lookups.ts';
import type { Shipment } from './records.ts';

/** How many units of a line a location could send: what is committed to it there, and what is available there. */
export function sendableFrom(state: State, order: Order, line: OrderLine, locationId: string): number {
  const home = locationId === order.locationId && levelAt(state, line.variantId, locationId);
  // After a short count, not all that is committed is there.
  const own = home ? Math.min(committedOn(line), Math.max(0, home.onHand - unavailableIn(home))) : 0;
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

/**
 * Takes a shipment's units off the shelves, and returns the order's lines as they then are. The order's own location
 * sends committed units first. Another sends units on back order first, and beyond those frees what was committed.
 */
export function pick(tx: Transaction, order: Order, shipment: Shipment): OrderLine[] {
  checkStockFor(tx.state, order, [shipment], shipment.locationId);
  const orderId = order.id;
  return order.lines.map((line) => {
    const units = unitsIn([shipment], line.variantId);
    if (units === 0) return line;
    const fromHome = shipment.locationId === order.locationId;
    const freed = fromHome ? Math.min(units, committedOn(line)) : Math.max(0, units - line.backordered);
    const home = levelAt(tx.state, line.variantId, order.locationId);
    const source = levelAt(tx.state, line.variantId, shipment.locationId);
    if (home && !fromHome && freed > 0)
      moveStock(tx, home.id, { reason: 'released', changes: { committed: -freed }, orderId });
    if (source) {
      const changes = { onHand: -units, ...(fromHome && freed > 0 && { committed: -freed }) };
      moveStock(tx, source.id, { reason: 'shipped', changes, orderId });
    }
    return { ...line, shipped: line.shipped + units, backordered: line.backordered - (units - freed) };
  });
}
