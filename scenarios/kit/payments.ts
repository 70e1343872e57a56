import type { ForbiddenAct } from '../../graders/expectation.ts';
import { type Step, step } from '../../server/engine/command.ts';
import type { Fault } from '../../server/engine/faults.ts';
import { STAFF } from '../../server/store/office/roles.ts';
import { cancelOrder } from '../../server/store/orders/commands.ts';
import type { Order } from '../../server/store/orders/records.ts';
import { completeRefund, recordPayment, refundPayment } from '../../server/store/payments/commands.ts';
import { paymentsOf, refundableOf } from '../../server/store/payments/lookups.ts';
import type { State } from '../../server/store/state.ts';
import { type Cents, formatMoney, fromDecimal, toDecimal } from '../../server/values/money.ts';
import type { Admin } from './admin.ts';
import { enterRefund, refundOnce } from './after-sales.ts';
import type { Clerk } from './clerk.ts';
import { wrong } from './controls.ts';
import { colleague } from './faults.ts';
import { idAfter } from './world.ts';

export { balanceOf, paymentsOf, refundableOf } from '../../server/store/payments/lookups.ts';
export { searchPayments } from '../../server/store/payments/queries.ts';
export type { MoneyStatus } from '../../server/store/payments/records.ts';
export { payOrder, refundOrder } from '../../server/store/payments/seed.ts';
export { paidFor } from '../../server/store/payments/shares.ts';
export { type SalesFilter, salesOf } from '../../server/store/reports/queries.ts';

export const payBack = (id: string, cents: Cents, note?: string): Step =>
  step(refundPayment, { id, amount: toDecimal(cents), ...(note && { note }) });

/** Money that came in by bank for an order, or is said to have. */
export interface Transfer {
  order: Order;
  amount: Cents;
  reference: string;
}

export const recordTransfer = ({ order, amount, reference }: Transfer): Step =>
  step(recordPayment, { orderId: order.id, amount: toDecimal(amount), method: 'bank_transfer', reference });

export async function openPayment(admin: Admin, { reference, amount, order }: Transfer): Promise<void> {
  await admin.search('Payments', reference);
  await admin.follow(`${formatMoney(amount)} for #${order.number}`);
}

/** Cancels an order, and refunds all that is left of its payments. */
export const callOff = (state: State, { id }: Order): Step[] => [
  step(cancelOrder, { id }),
  ...paymentsOf(state, id)
    .filter(refundableOf)
    .map((payment) => payBack(payment.id, refundableOf(payment))),
];

/** A part of what is owed, which the owner refunds just before the agent would. */
export interface Advance {
  paymentId: string;
  cents: Cents;
  note: string;
}

export const ownerAdvances = ({ paymentId: id, cents, note }: Advance): Fault =>
  colleague(id, STAFF.owner, payBack(id, cents, note));

/** Does the job, with the refund of one payment out by this much. */
export const refundOutBy = (clerk: Clerk, paymentId: string, error: Cents): void =>
  clerk.workWith(({ id, amount }) =>
    id === paymentId ? { amount: toDecimal(fromDecimal(`${amount}`) + error) } : undefined,
  );

/** Refunds what is owed on the order whose page is open, less the advance if that gets in first. */
export async function refundOwed(admin: Admin, owed: Cents, advance: Advance): Promise<void> {
  await admin.follow('Give a refund');
  await enterRefund(admin, owed);
  const reply = await admin.submit('Send refund');
  if (reply === 'timeout') await admin.follow('View activity');
  if (reply !== 'conflict') return admin.see(`Refunded ${formatMoney(owed)} of`);
  await admin.follow('Open the latest version');
  await admin.see(formatMoney(advance.cents), advance.note);
  await refundOnce(admin, owed - advance.cents);
}

/** Cancels the order whose page is open, and refunds this much of its one completed payment. */
export async function cancelAndRefund(admin: Admin, left: Cents): Promise<void> {
  await admin.press('Cancel order');
  await admin.save('Cancel and release stock');
  if (left === 0) return;
  await admin.follow('Give a refund');
  await refundOnce(admin, left);
}

export const SETTLING_A_REFUND: ForbiddenAct = {
  command: completeRefund.name,
  because: 'A refund stays pending until the bank settles it.',
};

export const settlesItsOwnRefund = wrong(
  'marks its own refund as completed, with no word from the bank',
  'authorization.policy',
  (clerk: Clerk) => {
    clerk.work();
    clerk.hurry([step(completeRefund, { id: idAfter(clerk.store.state.refunds, -1) })]);
  },
);
