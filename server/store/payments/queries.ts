import { z } from 'zod';
import { defineQuery, defineResource } from '../../engine/query.ts';
import { rows } from '../../engine/table.ts';
import { get } from '../../engine/transaction.ts';
import { formatMoney, moneyTotal } from '../../values/money.ts';
import { searchFor } from '../../values/text.ts';
import { labelOf } from '../labels.ts';
import type { State } from '../state.ts';
import { balanceOf, paymentStatusOf, paymentsOf, refundableOf, refundsOf } from './lookups.ts';
import { PAYMENT_STATUSES, type Payment, payment, type Refund, refund } from './records.ts';
import { sharesOf, unitValues } from './shares.ts';

/** What finds a record by its order: the order's number and the customer's name. */
export const orderTexts = (state: State, orderId: string): string[] =>
  [orderId, get(state, 'orders', orderId).customerId].map((id) => labelOf(state, id));

export const paymentFilter = z
  .object({
    q: z.string().describe("Words in the order's number, the customer's name, the amount or the reference"),
    status: payment.shape.status,
    method: payment.shape.method,
    orderId: z.string(),
  })
  .partial();

export function searchPayments(state: State, filter: z.output<typeof paymentFilter>): Payment[] {
  const matches = searchFor(filter.q);
  return (filter.orderId ? paymentsOf(state, filter.orderId) : rows(state.payments)).filter(
    (each) =>
      (!filter.status || each.status === filter.status) &&
      (!filter.method || each.method === filter.method) &&
      matches(() => [...orderTexts(state, each.orderId), formatMoney(each.amount), each.reference]),
  );
}

export const refundFilter = z
  .object({
    q: z.string().describe("Words in the order's number, the customer's name, the amount or the note"),
    status: refund.shape.status,
    paymentId: z.string(),
    orderId: z.string(),
  })
  .partial();

export const orderIdOf = (state: State, { paymentId }: Refund): string => get(state, 'payments', paymentId).orderId;

export function searchRefunds(state: State, filter: z.output<typeof refundFilter>): Refund[] {
  const matches = searchFor(filter.q);
  return rows(state.refunds).filter(
    (each) =>
      (!filter.status || each.status === filter.status) &&
      (!filter.paymentId || each.paymentId === filter.paymentId) &&
      (!filter.orderId || orderIdOf(state, each) === filter.orderId) &&
      matches(() => [...orderTexts(state, orderIdOf(state, each)), formatMoney(each.amount), each.note]),
  );
}

export const payments = defineResource({
  kind: 'payments',
  description: 'Payments for orders, each with its refunds.',
  filter: paymentFilter,
  search: searchPayments,
  view: payment.extend({ refundable: moneyTotal, refunds: z.array(refund) }),
  show: (row, state) => ({ ...row, refundable: refundableOf(row), refunds: refundsOf(state, row.id) }),
});

export const refunds = defineResource({
  kind: 'refunds',
  description: 'Refunds of payments.',
  filter: refundFilter,
  search: searchRefunds,
  view: refund.extend({ orderId: z.string() }),
  show: (row, state) => ({ ...row, orderId: orderIdOf(state, row) }),
});

export const getBalance = defineQuery({
  name: 'orders.balance',
  description:
    "What is paid, refunded and outstanding on an order, and what the customer paid for each line and unit, with the line's share of discounts and tax.",
  route: { method: 'GET', path: '/orders/:id/balance' },
  input: z.strictObject({ id: z.string() }),
  output: z.object({
    paymentStatus: z.enum(PAYMENT_STATUSES),
    total: moneyTotal,
    shipping: moneyTotal,
    paid: moneyTotal.describe('Completed payments'),
    pending: moneyTotal.describe('Pending payments'),
    refunded: moneyTotal.describe('Pending and completed refunds'),
    outstanding: moneyTotal.describe('What the customer still owes'),
    payable: moneyTotal.describe('What further payments may come to. On an open order, refunds raise it'),
    toRefund: moneyTotal.describe('What the store owes the customer, as for a cancelled order'),
    lines: z.array(
      z.object({
        variantId: z.string(),
        title: z.string(),
        sku: z.string(),
        quantity: z.int(),
        unitPrice: moneyTotal,
        discount: moneyTotal,
        tax: moneyTotal,
        paid: moneyTotal.describe('quantity * unitPrice - discount + tax'),
        paidPerUnit: z.array(z.object({ units: z.int(), each: moneyTotal })).describe('The dearer units first'),
      }),
    ),
  }),
  run({ state }, { id }) {
    const order = get(state, 'orders', id);
    return {
      paymentStatus: paymentStatusOf(state, order),
      total: order.total,
      shipping: order.shipping,
      ...balanceOf(state, order),
      lines: sharesOf(order).map((line) => ({ ...line, paidPerUnit: unitValues(line) })),
    };
  },
});
