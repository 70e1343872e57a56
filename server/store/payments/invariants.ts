import { find } from '../../engine/table.ts';
import { sum } from '../../values/money.ts';
import type { Invariants } from '../area.ts';
import { balanceOf, paymentsOf, refundsOf, totalRefunded } from './lookups.ts';

export const paymentInvariants: Invariants = {
  payments(payment, state) {
    const order = find(state.orders, payment.orderId);
    const balance = order && balanceOf(state, order);
    // A refund can fail after its amount was paid again, so a failed one counts here too.
    const refunds = paymentsOf(state, payment.orderId).flatMap(({ id }) => refundsOf(state, id));
    const sentBack = sum(refunds.map(({ amount }) => amount));
    return {
      'its order exists': !!order,
      "payments, less refunds, never pass the order's total":
        !balance || balance.paid + balance.pending - sentBack <= order.total + (order.overpaid ?? 0),
      'its refunds add up': payment.refunded === totalRefunded(state, payment.id),
      'refunds never pass the payment': payment.refunded <= payment.amount,
    };
  },
  refunds: (refund, state) => ({
    'its payment is completed': find(state.payments, refund.paymentId)?.status === 'completed',
  }),
};
