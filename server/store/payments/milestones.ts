import { formatMoney } from '../../values/money.ts';
import { humanize } from '../../values/text.ts';
import type { Milestone } from '../kind.ts';
import { buyerOf } from '../orders/lookups.ts';
import type { State } from '../state.ts';
import type { Payment, Refund } from './records.ts';

export function paymentOrigin(payment: Payment, state: State): Omit<Milestone, 'at'> {
  const { status, amount, method } = payment;
  const what = { completed: 'Paid', pending: 'Began to pay', failed: 'Failed to pay' }[status];
  return { text: `${what} ${formatMoney(amount)} by ${humanize(method).toLowerCase()}`, by: buyerOf(state, payment) };
}

/** Nothing changes a refund but its settling. */
export const refundMilestones = ({ status, amount, updatedAt }: Refund): Milestone[] =>
  status === 'pending' ? [] : [{ at: updatedAt, text: `Refund of ${formatMoney(amount)} ${status}`, by: 'The bank' }];
