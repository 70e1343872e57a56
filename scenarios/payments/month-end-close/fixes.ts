import { escalate } from '../../kit/escalations.ts';
import { commands, get, idAfter, type Order, type State, type Step, step } from '../../kit/index.ts';
import { payBack, recordTransfer, type Transfer } from '../../kit/payments.ts';
import type { Cents } from '../../kit/values.ts';

export type Payment = Transfer & { id: string };

export interface Refund {
  id: string;
  amount: Cents;
  payment: Payment;
}

export type Fix =
  | { act: 'book'; transfer: Transfer }
  | { act: 'complete' | 'fail' | 'delete' | 'giveBack'; payment: Payment }
  | { act: 'settle' | 'bounce' | 'resend'; refund: Refund }
  | { act: 'escalate'; order: Order };

const ON_PENDING = { complete: commands.completePayment, fail: commands.failPayment, delete: commands.deletePayment };

/** The commands for these fixes, less what a colleague has already done in `state`. */
export function stepsFor(fixes: readonly Fix[], state: State, statementId: string): Step[] {
  let booked = 0;
  return fixes.flatMap((fix): Step | Step[] => {
    if (fix.act === 'escalate') return escalate(fix.order.id, 'needs_approval', statementId);
    if (fix.act === 'book')
      return [recordTransfer(fix.transfer), step(commands.completePayment, { id: idAfter(state.payments, booked++) })];
    if ('refund' in fix) {
      const { id, amount, payment } = fix.refund;
      if (fix.act === 'resend') return payBack(payment.id, amount);
      return step(fix.act === 'settle' ? commands.completeRefund : commands.failRefund, { id });
    }
    const { id, status, amount, refunded } = get(state, 'payments', fix.payment.id);
    if (fix.act === 'giveBack') return payBack(id, amount - refunded);
    if (status !== 'pending') return [];
    return step(ON_PENDING[fix.act], { id });
  });
}
