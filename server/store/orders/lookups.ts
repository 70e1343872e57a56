import { indexBy } from '../../engine/table.ts';
import { get } from '../../engine/transaction.ts';
import { sum } from '../../values/money.ts';
import type { Level } from '../inventory/records.ts';
import type { State } from '../state.ts';
import { committedAt, isOpen, type Order } from './records.ts';

const byVariant = indexBy<Order>((order) => order.lines.map((line) => line.variantId));
const byCustomer = indexBy<Order>((order) => [order.customerId]);
const byPromotion = indexBy<Order>((order) => order.promotionIds);

export const ordersFor = (state: State, variantId: string): Order[] => byVariant(state.orders, variantId);

export const ordersOf = (state: State, customerId: string): Order[] => byCustomer(state.orders, customerId);

export const ordersUsing = (state: State, promotionId: string): Order[] => byPromotion(state.orders, promotionId);

/** The order lines that still wait for units from this level. Units on back order have no claim on it yet. */
export const openLinesAt = (state: State, level: Level): { orderId: string; units: number }[] =>
  ordersFor(state, level.variantId)
    .filter(isOpen)
    .flatMap((order) =>
      order.lines
        .filter((line) => line.variantId === level.variantId)
        .map((line) => ({ orderId: order.id, units: committedAt(order, line, level.locationId) })),
    )
    .filter(({ units }) => units > 0);

export const committedByOrders = (state: State, level: Level): number =>
  sum(openLinesAt(state, level).map((line) => line.units));

/** The customer whose order a payment, a return or the like is for. */
export const buyerOf = (state: State, { orderId }: { orderId: string }): string =>
  get(state, 'orders', orderId).customerId;
