// The season's view of the store's ordinary records.

import { rows } from '../../engine/table.ts';
import { sum } from '../../values/money.ts';
import { levelsOf } from '../inventory/lookups.ts';
import { availableIn } from '../inventory/records.ts';
import { receiptsOn } from '../purchasing/lookups.ts';
import { awaitsDelivery, type PurchaseOrder } from '../purchasing/records.ts';
import type { State } from '../state.ts';
import { seasonIn, weekAt, weeksUntil } from './calendar.ts';
import type { Delivery, Order, Terms } from './demand/index.ts';
import { at } from './demand/lists.ts';

export const placeOf = (list: readonly { id: string }[], id: string): number =>
  list.findIndex((each) => each.id === id);

/** What can be sold of each product. */
export const stockIn = (state: State): number[] =>
  seasonIn(state).terms.products.map(({ id }) => sum(levelsOf(state, id).map(availableIn)));

export const incomingIn = (state: State): number[] =>
  seasonIn(state).terms.products.map(({ id }) => sum(levelsOf(state, id).map(({ incoming }) => incoming)));

/** What the terms do not list has the place -1. */
export const inTerms = ({ products, suppliers }: Terms, { supplierId, lines }: PurchaseOrder): Order => ({
  supplier: placeOf(suppliers, supplierId),
  lines: lines.map(({ variantId, quantity }) => ({ product: placeOf(products, variantId), quantity })),
});

export interface Purchase extends Order {
  readonly record: PurchaseOrder;
  /** Suppliers take in orders on Mondays, so one that is sent on another day counts from the next. */
  readonly sentWeek: number;
  /** When it arrives, unless it is late. */
  readonly dueWeek: number;
}

/** The purchase orders that were sent, oldest first. */
export function purchasesIn(state: State): Purchase[] {
  const { terms } = seasonIn(state);
  return rows(state.purchaseOrders).flatMap((record) => {
    if (!record.sentOn) return [];
    const [order, sentWeek] = [inTerms(terms, record), Math.ceil(weeksUntil(state, record.sentOn))];
    return { ...order, record, sentWeek, dueWeek: sentWeek + at(terms.suppliers, order.supplier).leadWeeks };
  });
}

export const onOrderIn = (state: State): Purchase[] =>
  purchasesIn(state).filter(({ record }) => awaitsDelivery(record));

/** Last year's, and then the season's. */
export const deliveriesIn = (state: State): Delivery[] => [
  ...seasonIn(state).deliveries,
  ...purchasesIn(state).flatMap(({ record, supplier, sentWeek, dueWeek }) =>
    receiptsOn(state, record.id).map(({ createdAt }) => ({
      supplier,
      sentWeek,
      lateWeeks: weekAt(state, createdAt) - dueWeek,
    })),
  ),
];
