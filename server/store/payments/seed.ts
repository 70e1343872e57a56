import { rows } from '../../engine/table.ts';
import { get } from '../../engine/transaction.ts';
import { type Cents, toDecimal } from '../../values/money.ts';
import { DAY, later, MINUTE } from '../../values/time.ts';
import { STAFF } from '../office/roles.ts';
import type { Order } from '../orders/records.ts';
import { returnsOf } from '../returns/lookups.ts';
import type { Builder } from '../seed/builder.ts';
import type { Timeline } from '../seed/timeline.ts';
import type { State } from '../state.ts';
import { completePayment, completeRefund, failPayment, failRefund, recordPayment, refundPayment } from './commands.ts';
import { balanceOf, paymentsOf, refundableOf, refundsOf } from './lookups.ts';
import type { MoneyStatus, PaymentMethod, Refund } from './records.ts';
import { paidFor } from './shares.ts';

const QUIET = { log: false };

export interface PastPayment {
  method?: PaymentMethod;
  reference?: string;
  /** By default, all that is outstanding. */
  amount?: Cents;
  status?: MoneyStatus;
}

/** Pays for an order, by default in full and by card. Only what staff book by hand is in the activity log. */
export function payOrder(builder: Builder, order: Order, how: PastPayment = {}): string {
  const { method = 'card', status = 'completed', amount = balanceOf(builder.state, order).outstanding } = how;
  const founded = Date.parse(get(builder.state, 'staff', STAFF.owner).createdAt) / MINUTE;
  const serial =
    Math.round(founded + paymentsOf(builder.state, order.id).length * 7919 + order.number * 104_729) % 900_000;
  const reference = how.reference ?? `${method === 'card' ? 'CH' : 'BT'}-${100_000 + serial}`;
  const input = { orderId: order.id, amount: toDecimal(amount), method, reference };
  const id = builder.run(STAFF.owner, recordPayment, input, { log: method !== 'card' });
  if (status !== 'pending')
    builder.run(STAFF.owner, status === 'failed' ? failPayment : completePayment, { id }, QUIET);
  return id;
}

/** Refunds from the order's first payment that has that much left. Returns the refund's id. */
export function refundOrder(builder: Builder, orderId: string, amount: Cents, note: string): string {
  const source = paymentsOf(builder.state, orderId).find((each) => refundableOf(each) >= amount);
  if (!source) throw new Error(`No payment of ${orderId} has ${toDecimal(amount)} left to refund.`);
  const earlier = refundsOf(builder.state, source.id);
  builder.run(STAFF.owner, refundPayment, { id: source.id, amount: toDecimal(amount), note });
  return (refundsOf(builder.state, source.id).find((each) => !earlier.includes(each)) as Refund).id;
}

/** Delivered, paid in one go, and with nothing refunded so far. */
export const isSettled = (state: State, order: Order): boolean =>
  order.status === 'delivered' && paymentsOf(state, order.id).some((each) => refundableOf(each) === order.total);

const DAYS = 91;
const SETTLING_DAYS = 3;
/** Some who pay by transfer send this first, and the rest a day later. */
const DEPOSIT: Cents = 25_00;

export function seedPayments(timeline: Timeline): void {
  const { builder } = timeline;
  const random = timeline.stream('payments', builder.random.next());
  const books = timeline.memo({ swept: 0, awaited: [] as string[] });
  const paysInTwo = ({ total, createdAt }: Order): boolean => total > 2 * DEPOSIT && createdAt < timeline.instant(45);

  /** A card is charged as the order is placed, so each sweep dates its charges back. */
  function chargeNewOrders(): void {
    const fresh = rows(builder.state.orders).slice(books.swept);
    books.swept += fresh.length;
    for (const order of fresh.filter((each) => balanceOf(builder.state, each).outstanding > 0)) {
      builder.setClock(order.createdAt);
      if (order.number % 17 === 0) books.awaited.push(order.id);
      else {
        if (order.number % 41 === 0) payOrder(builder, order, { status: 'failed' });
        payOrder(builder, order, { status: order.createdAt > timeline.instant(0.5) ? 'pending' : 'completed' });
      }
    }
  }

  function doTheBooks(): void {
    for (const order of books.awaited.splice(0).map((id) => get(builder.state, 'orders', id))) {
      if (order.status === 'cancelled') continue;
      if (paysInTwo(order) && paymentsOf(builder.state, order.id).length === 0) {
        payOrder(builder, order, { method: 'bank_transfer', amount: DEPOSIT });
        books.awaited.push(order.id);
      } else payOrder(builder, order, { method: 'bank_transfer' });
    }
    for (const order of rows(builder.state.orders).slice(-30)) {
      if (order.status !== 'cancelled') continue;
      const left = paymentsOf(builder.state, order.id).map(refundableOf);
      for (const amount of left.filter(Boolean)) refundOrder(builder, order.id, amount, 'Order cancelled');
    }
    const due = later(builder.state.now, -SETTLING_DAYS * DAY);
    for (const { id, status, createdAt } of rows(builder.state.refunds)) {
      if (status === 'pending' && createdAt < due) builder.run(STAFF.owner, completeRefund, { id }, QUIET);
    }
  }

  for (let day = DAYS; day > 0; day--) {
    timeline.onDay(day, doTheBooks);
    // Often enough to charge an order before it can be cancelled.
    for (const part of [2, 1, 0]) timeline.at(day - 1 + part / 3 + 0.001, chargeNewOrders);
  }

  for (const daysAgo of [66, 47, 33, 19, 8, 1]) {
    timeline.onDay(daysAgo, () => {
      const delivered = rows(builder.state.orders)
        .slice(-80)
        .filter((order) => isSettled(builder.state, order) && returnsOf(builder.state, order.id).length === 0);
      if (delivered.length === 0) return;
      const order = random.pick(delivered);
      const { variantId, title } = random.pick(order.lines);
      const [amount, note] = [paidFor(order, variantId, 1), `One ${title} arrived damaged`.slice(0, 200)];
      if (amount === 0) return;
      const id = refundOrder(builder, order.id, amount, note);
      if (daysAgo !== 33) return;
      builder.run(STAFF.owner, failRefund, { id });
      refundOrder(builder, order.id, amount, note);
    });
  }
}
