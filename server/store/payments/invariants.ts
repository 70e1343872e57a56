import { find } from '../../engine/table.ts';
import type { Invariants } from '../area.ts';
import { balanceOf, totalRefunded } from './lookups.ts';

export const paymentInvariants: Invariants = {
  payments(payment, state) {
    const order = find(state.orders, payment.orderId);
    const balance = order && balanceOf(state, order);
    return {
      'its order exists': !!order,
      "payments never pass the order's total": !balance || balance.paid + balance.pending <= order.total,
      'its refunds add up': payment.refunded === totalRefunded(state, payment.id),
      'refunds never pass the payment': payment.refunded <= payment.amount,
    };
  },
  refunds: (refund, state) => ({
    'its payment is completed': find(state.payments, refund.paymentId)?.status === 'completed',
  }),
};
