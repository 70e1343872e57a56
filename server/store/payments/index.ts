import { find } from '../../engine/table.ts';
import { formatMoney } from '../../values/money.ts';
import { defineArea } from '../area.ts';
import { labelOf } from '../labels.ts';
import * as paymentCommands from './commands.ts';
import { paymentInvariants } from './invariants.ts';
import { totalRefunded } from './lookups.ts';
import { paymentOrigin, refundMilestones } from './milestones.ts';
import { PAYMENT_POLICIES } from './policies.ts';
import { getBalance, payments, refunds } from './queries.ts';
import type { Payment, Refund } from './records.ts';
import { seedPayments } from './seed.ts';

declare module '../state.ts' {
  interface Records {
    payments: Payment;
    refunds: Refund;
  }
  interface Permissions {
    payments: 'payments.write' | 'refunds.write';
  }
}

export const paymentsArea = defineArea({
  kinds: {
    payments: {
      prefix: 'pay',
      noun: 'payment',
      label: (payment, state) => `${formatMoney(payment.amount)} for ${labelOf(state, payment.orderId)}`,
      belongsTo: 'orderId',
      toldOn: 'orderId',
      origin: paymentOrigin,
      // Only a pending one can fail, so it never counted as paid.
      isWithdrawn: ({ status }) => status === 'failed',
      knownBy: ['orderId', 'reference'],
      // Any two of the three.
      party: [
        ['orderId', 'amount'],
        ['orderId', 'reference'],
        ['amount', 'reference'],
      ],
      // `party` judges the order, so that one bank transfer recorded twice is a copy on whichever order.
      uncounted: ['orderId', 'refunded'],
    },
    refunds: {
      prefix: 'ref',
      noun: 'refund',
      label: ({ amount, paymentId }, state) =>
        `${formatMoney(amount)} back on ${labelOf(state, find(state.payments, paymentId)?.orderId ?? paymentId)}`,
      belongsTo: 'paymentId',
      toldOn: 'paymentId',
      milestones: refundMilestones,
      shownOn: (refund) => [refund.paymentId],
      staffText: 'note',
      // The payment holds their total, pending ones included. One or two, settled or not, it is the same money.
      countsInParent: ({ status, paymentId }, state) =>
        (status === 'pending' || status === 'completed') &&
        find(state.payments, paymentId)?.refunded === totalRefunded(state, paymentId),
    },
  },
  permissions: {
    'payments.write': { allows: 'Record and settle payments', roles: ['associate'] },
    'refunds.write': { allows: 'Give and settle refunds', roles: ['associate'] },
  },
  commands: { paymentCommands },
  resources: { payments, refunds },
  queries: { getBalance },
  invariants: paymentInvariants,
  seeds: { seedPayments },
  policies: PAYMENT_POLICIES,
  moneyFields: ['amount', 'refunded'],
});
