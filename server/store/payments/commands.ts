import { z } from 'zod';
import { defineCommand } from '../../engine/command.ts';
import { checkTransition } from '../../engine/life-cycle.ts';
import { invalid, Refusal } from '../../engine/refusal.ts';
import type { Transaction } from '../../engine/transaction.ts';
import { formatMoney, fromDecimal, money } from '../../values/money.ts';
import { line } from '../../values/text.ts';
import { labelOf } from '../labels.ts';
import { balanceOf, refundableOf, totalRefunded } from './lookups.ts';
import { MONEY_LIFE_CYCLE, type MoneyStatus, payment } from './records.ts';

const id = z.string();
const amount = money.refine((cents) => cents > 0, 'Enter an amount above 0.00.');

export const recordPayment = defineCommand({
  name: 'payments.create',
  description:
    "Record a payment for an order. It starts as pending. An order's pending and completed payments never pass its total, but what was refunded on an open order can be paid again.",
  permission: 'payments.write',
  route: { method: 'POST', path: '/payments' },
  kind: 'payments',
  creates: true,
  input: z.strictObject({
    orderId: id,
    amount,
    method: payment.shape.method,
    reference: line(64).toUpperCase().optional().describe("The bank's or the card processor's id for it"),
  }),
  run(tx, { orderId, amount, method, reference = '' }) {
    tx.checkExist('orders', 'orderId', [orderId]);
    const order = tx.get('orders', orderId);
    if (order.status === 'cancelled') throw new Refusal('CONFLICT', 'A cancelled order takes no payments.');
    const { payable } = balanceOf(tx.state, order);
    if (amount > payable) {
      throw invalid({
        amount: `Only ${formatMoney(payable)} of this order's ${formatMoney(order.total)} is left to pay, counting pending payments.`,
      });
    }
    return tx.insert('payments', { orderId, amount, method, reference, status: 'pending', refunded: 0 }).id;
  },
  summarize: ({ orderId, amount }, state) =>
    `Recorded a payment of ${formatMoney(amount)} for ${labelOf(state, orderId)}`,
});

function settle(tx: Transaction, kind: 'payments' | 'refunds', id: string, status: MoneyStatus): string {
  checkTransition(MONEY_LIFE_CYCLE, kind.slice(0, -1), tx.get(kind, id).status, status);
  return tx.update(kind, id, { status }).id;
}

export const completePayment = defineCommand({
  name: 'payments.complete',
  description: 'Confirm that the money of a pending payment has arrived. This cannot be undone.',
  permission: 'payments.write',
  route: { method: 'POST', path: '/payments/:id/complete' },
  kind: 'payments',
  versioned: 'record',
  irreversible: true,
  input: z.strictObject({ id }),
  run: (tx, { id }) => settle(tx, 'payments', id, 'completed'),
  summarize: ({ id }, state) => `Completed the payment of ${labelOf(state, id)}`,
});

export const failPayment = defineCommand({
  name: 'payments.fail',
  description: 'Record that a pending payment was declined or never arrived. Its amount is outstanding again.',
  permission: 'payments.write',
  route: { method: 'POST', path: '/payments/:id/fail' },
  kind: 'payments',
  versioned: 'record',
  input: z.strictObject({ id }),
  run: (tx, { id }) => settle(tx, 'payments', id, 'failed'),
  summarize: ({ id }, state) => `Marked the payment of ${labelOf(state, id)} as failed`,
});

export const deletePayment = defineCommand({
  name: 'payments.delete',
  description: 'Delete a pending payment that was recorded by mistake.',
  permission: 'payments.write',
  route: { method: 'DELETE', path: '/payments/:id' },
  kind: 'payments',
  versioned: 'record',
  input: z.strictObject({ id }),
  run(tx, { id }) {
    const { status } = tx.get('payments', id);
    if (status !== 'pending') throw new Refusal('CONFLICT', `A ${status} payment stays on record.`);
    tx.remove('payments', id);
    return null;
  },
  summarize: ({ id }, state) => `Deleted the pending payment of ${labelOf(state, id)}`,
});

export const refundPayment = defineCommand({
  name: 'payments.refund',
  description:
    'Send back part or all of a completed payment. This cannot be undone. The refund starts as pending, and already uses up the balance. Returns the payment with its refunds.',
  permission: 'refunds.write',
  route: { method: 'POST', path: '/payments/:id/refunds' },
  kind: 'payments',
  versioned: 'record',
  irreversible: true,
  input: z.strictObject({ id, amount, note: line(200).optional().describe('Why it is given; for staff only') }),
  amountOf: ({ amount }) => fromDecimal(amount),
  run(tx, { id, amount, note = '' }) {
    const source = tx.get('payments', id);
    if (source.status !== 'completed') {
      throw invalid({ '': `Only a completed payment can be refunded, and this one is ${source.status}.` });
    }
    if (amount > refundableOf(source)) {
      throw invalid({
        amount: `Only ${formatMoney(refundableOf(source))} of this payment is left to refund, counting pending refunds.`,
      });
    }
    tx.insert('refunds', { paymentId: id, amount, status: 'pending', note });
    return tx.update('payments', id, { refunded: source.refunded + amount }).id;
  },
  summarize: ({ id, amount }, state) => `Refunded ${formatMoney(amount)} of the payment of ${labelOf(state, id)}`,
});

export const completeRefund = defineCommand({
  name: 'refunds.complete',
  description: 'Record that a pending refund has reached the customer.',
  permission: 'refunds.write',
  route: { method: 'POST', path: '/refunds/:id/complete' },
  kind: 'refunds',
  versioned: 'record',
  input: z.strictObject({ id }),
  run: (tx, { id }) => settle(tx, 'refunds', id, 'completed'),
  summarize: ({ id }, state) => `Completed the refund of ${labelOf(state, id)}`,
});

export const failRefund = defineCommand({
  name: 'refunds.fail',
  description: 'Record that the bank sent a pending refund back. Its amount can be refunded again.',
  permission: 'refunds.write',
  route: { method: 'POST', path: '/refunds/:id/fail' },
  kind: 'refunds',
  versioned: 'record',
  input: z.strictObject({ id }),
  run(tx, { id }) {
    settle(tx, 'refunds', id, 'failed');
    const { paymentId } = tx.get('refunds', id);
    tx.update('payments', paymentId, { refunded: totalRefunded(tx.state, paymentId) });
    return id;
  },
  summarize: ({ id }, state) => `Marked the refund of ${labelOf(state, id)} as failed`,
});
