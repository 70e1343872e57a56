import { z } from 'zod';
import { defineResource } from '../../engine/query.ts';
import { find, rows } from '../../engine/table.ts';
import { searchFor } from '../../values/text.ts';
import { labelOf } from '../labels.ts';
import { paymentStatusOf } from '../payments/lookups.ts';
import { PAYMENT_STATUSES } from '../payments/records.ts';
import type { State } from '../state.ts';
import {
  backorderedIn,
  FULFILMENT_STATUSES,
  fulfilmentStatusOf,
  isOpen,
  locationsOf,
  type Order,
  order,
} from './records.ts';

const WAITING = {
  to_ship: (each: Order) => isOpen(each) && each.status !== 'pending',
  back_order: (each: Order) => backorderedIn(each) > 0,
};

export const orderFilter = z
  .object({
    q: z.string().describe("Words in the number, the customer's name or email, the SKUs or the staff notes"),
    status: order.shape.status,
    paymentStatus: z.enum(PAYMENT_STATUSES),
    waiting: z
      .enum(['to_ship', 'back_order'])
      .describe('Confirmed with units left to ship, or with units on back order'),
    customerId: z.string(),
    variantId: z.string(),
    locationId: z.string(),
  })
  .partial();

export function searchOrders(state: State, filter: z.output<typeof orderFilter>): Order[] {
  const matches = searchFor(filter.q);
  return rows(state.orders).filter(
    (each) =>
      (!filter.status || each.status === filter.status) &&
      (!filter.paymentStatus || paymentStatusOf(state, each) === filter.paymentStatus) &&
      (!filter.waiting || WAITING[filter.waiting](each)) &&
      (!filter.variantId || each.lines.some((line) => line.variantId === filter.variantId)) &&
      (!filter.customerId || each.customerId === filter.customerId) &&
      (!filter.locationId || locationsOf(each).includes(filter.locationId)) &&
      matches(() => [
        `#${each.number}`,
        labelOf(state, each.customerId),
        find(state.customers, each.customerId)?.email ?? '',
        ...(find(state.customers, each.customerId)?.formerEmails ?? []),
        ...each.lines.map((line) => line.sku),
        each.note,
      ]),
  );
}

export const orders = defineResource({
  kind: 'orders',
  description: 'Orders.',
  filter: orderFilter,
  search: searchOrders,
  view: order.extend({ paymentStatus: z.enum(PAYMENT_STATUSES), fulfilmentStatus: z.enum(FULFILMENT_STATUSES) }),
  show: (row, state) => ({
    ...row,
    paymentStatus: paymentStatusOf(state, row),
    fulfilmentStatus: fulfilmentStatusOf(row),
  }),
});
