import { indexBy } from '../../engine/table.ts';
import { type Cents, sum } from '../../values/money.ts';
import { isOpen, type Order } from '../orders/records.ts';
import type { State } from '../state.ts';
import type { MoneyStatus, Payment, PaymentStatus, Refund } from './records.ts';

const paymentsByOrder = indexBy<Payment>((payment) => [payment.orderId]);
const refundsByPayment = indexBy<Refund>((refund) => [refund.paymentId]);

/** Oldest first. */
export const paymentsOf = (state: State, orderId: string): Payment[] => paymentsByOrder(state.payments, orderId);

/** Oldest first. */
export const refundsOf = (state: State, paymentId: string): Refund[] => refundsByPayment(state.refunds, paymentId);

const totalOf = (records: readonly (Payment | Refund)[], ...statuses: MoneyStatus[]): Cents =>
  sum(records.filter(({ status }) => statuses.includes(status)).map(({ amount }) => amount));

/** What a payment's `refunded` must be. A pending refund already uses up the balance. */
export const totalRefunded = (state: State, paymentId: string): Cents =>
  totalOf(refundsOf(state, paymentId), 'pending', 'completed');

export const refundableOf = ({ status, amount, refunded }: Payment): Cents =>
  status === 'completed' ? amount - refunded : 0;

export interface Balance {
  paid: Cents;
  pending: Cents;
  refunded: Cents;
  /** What the customer still owes. A refund lowers the price and does not raise this, unless it undid a payment or an overpayment. */
  outstanding: Cents;
  /** What further payments may come to. While an order is open, all that was refunded can be paid again. */
  payable: Cents;
  /** What the store owes the customer: all that it holds for a cancelled order, or what it holds beyond the total. */
  toRefund: Cents;
}

/** Sent back in full before any goods left, as when the wrong card was charged. */
const wasUndone = (state: State, { id, amount, refunded }: Payment, { shippedAt }: Order): boolean =>
  refunded === amount &&
  refundsOf(state, id).every(({ status, createdAt }) => status === 'failed' || !shippedAt || createdAt < shippedAt);

/** What counts towards the price, and the part of the refunds that only gave back what an edit had left overpaid. */
function creditOf(state: State, order: Order): { received: Cents; givenBack: Cents } {
  const standing = paymentsOf(state, order.id).filter((payment) => !wasUndone(state, payment, order));
  const refunded = sum(standing.map((payment) => payment.refunded));
  return { received: totalOf(standing, 'pending', 'completed'), givenBack: Math.min(refunded, order.overpaid ?? 0) };
}

/** An order's `overpaid`, once an edit gives it this total. */
export function overpaidAt(state: State, order: Order, total: Cents): Cents {
  const { received, givenBack } = creditOf(state, order);
  return Math.max(givenBack, received - total);
}

export function balanceOf(state: State, order: Order): Balance {
  const payments = paymentsOf(state, order.id);
  const [paid, pending] = [totalOf(payments, 'completed'), totalOf(payments, 'pending')];
  const refunded = sum(payments.map((payment) => payment.refunded));
  const price = order.status === 'cancelled' ? 0 : order.total;
  const { received, givenBack } = creditOf(state, order);
  const outstanding = Math.max(0, price - received + givenBack);
  const payable = isOpen(order) ? Math.max(0, price - paid + refunded - pending) : outstanding;
  return { paid, pending, refunded, outstanding, payable, toRefund: Math.max(0, paid - refunded - price) };
}

export function paymentStatusOf(state: State, order: Order): PaymentStatus {
  const { paid, pending, refunded } = balanceOf(state, order);
  if (refunded > 0 && paid - refunded < order.total) return refunded === paid ? 'refunded' : 'partly_refunded';
  if (paid >= order.total) return 'paid';
  if (paid > 0) return 'partly_paid';
  return pending > 0 ? 'pending' : 'unpaid';
}
