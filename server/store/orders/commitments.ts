import { Refusal } from '../../engine/refusal.ts';
import { slotOf } from '../../engine/table.ts';
import type { Transaction } from '../../engine/transaction.ts';
import { get } from '../../engine/transaction.ts';
import { levelAt } from '../inventory/lookups.ts';
import { moveStock } from '../inventory/movements.ts';
import { availableIn } from '../inventory/records.ts';
import { labelOf } from '../labels.ts';
import type { State } from '../state.ts';
import { commitmentsOn, committedAt, committedOn, type Order, type OrderLine } from './records.ts';

/** How many more units a location can promise. An untracked variant never runs out. */
export function availableAt(state: State, variantId: string, locationId: string): number {
  if (!get(state, 'variants', variantId).tracked) return Number.POSITIVE_INFINITY;
  const level = levelAt(state, variantId, locationId);
  return level ? availableIn(level) : 0;
}

export interface Shortage {
  variantId: string;
  quantity: number;
  available: number;
}

export const shortagesAt = (
  state: State,
  lines: readonly { variantId: string; quantity: number }[],
  locationId: string,
): Shortage[] =>
  lines
    .map(({ variantId, quantity }) => ({ variantId, quantity, available: availableAt(state, variantId, locationId) }))
    .filter(({ quantity, available }) => quantity > available);

export function refuseShortages(state: State, shortages: readonly Shortage[], locationId?: string): void {
  if (shortages.length === 0) return;
  const details = shortages.map(
    ({ variantId, quantity, available }) => `${labelOf(state, variantId)}: ${quantity} needed, ${available} available.`,
  );
  const place = locationId ? labelOf(state, locationId) : 'all locations together';
  throw new Refusal('INSUFFICIENT_STOCK', `Not enough stock at ${place}. ${details.join(' ')}`);
}

/** The line with more of its units on back order committed at a location, or with fewer. No stock moves. */
export function withCommitted(order: Order, line: OrderLine, locationId: string, change: number): OrderLine {
  const backordered = line.backordered - change;
  if (locationId === order.locationId) return { ...line, backordered };
  const { elsewhere: old = [], ...rest } = line;
  const here = { locationId, quantity: committedAt(order, line, locationId) + change };
  const elsewhere = [...old.filter((each) => each.locationId !== locationId), here]
    .filter(({ quantity }) => quantity > 0)
    .sort((a, b) => slotOf(a.locationId) - slotOf(b.locationId));
  return { ...rest, backordered, ...(elsewhere.length > 0 && { elsewhere }) };
}

/** Commits up to `most` of a line's units on back order, from what these locations have available, in their order. */
export function commitUnits(
  tx: Transaction,
  order: Order,
  line: OrderLine,
  most: number,
  locationIds: readonly string[],
): OrderLine {
  let [next, left] = [line, most];
  for (const locationId of locationIds) {
    const units = Math.min(left, availableAt(tx.state, line.variantId, locationId));
    if (units === 0) continue;
    const level = levelAt(tx.state, line.variantId, locationId);
    if (level) moveStock(tx, level.id, { reason: 'ordered', changes: { committed: units }, orderId: order.id });
    next = withCommitted(order, next, locationId, units);
    left -= units;
  }
  return next;
}

interface Why {
  reason: 'cancelled' | 'released';
  note?: string;
}

/** Puts committed units of a line on back order. Those at other locations go first, which may save a parcel. */
export function releaseUnits(tx: Transaction, order: Order, line: OrderLine, count: number, why: Why): OrderLine {
  let [next, left] = [line, count];
  for (const { locationId, quantity } of commitmentsOn(order, line).toReversed()) {
    const units = Math.min(left, quantity);
    if (units === 0) break;
    const level = levelAt(tx.state, line.variantId, locationId);
    if (level) moveStock(tx, level.id, { ...why, changes: { committed: -units }, orderId: order.id });
    next = withCommitted(order, next, locationId, -units);
    left -= units;
  }
  return next;
}

/** Commits what is available to the units on back order. By default, only the order's own location gives any. */
export function commitAvailable(tx: Transaction, id: string, locationIds?: readonly string[]): Order {
  const order = tx.get('orders', id);
  const sources = locationIds ?? [order.locationId];
  const lines = order.lines.map((line) => commitUnits(tx, order, line, line.backordered, sources));
  return tx.update('orders', id, { lines });
}

/** Gives back the stock that an open order holds. Returns its lines with all on back order, for the caller to save. */
export const releaseStock = (tx: Transaction, order: Order, why: Why): OrderLine[] =>
  order.lines.map((line) => releaseUnits(tx, order, line, committedOn(line), why));
