import { onDay } from '../../kit/after-sales.ts';
import { commands, type Order, STAFF, type World } from '../../kit/index.ts';
import type { Transfer } from '../../kit/payments.ts';
import type { Cents } from '../../kit/values.ts';
import type { Books } from './books.ts';
import type { Fix, Payment, Refund } from './fixes.ts';

/** One place where the books and the bank differ, or seem to. */
export interface Difference {
  orders: Order[];
  right: Fix[];
  /** What a careless colleague would do in its place. */
  tempting: Fix[];
}

export const book = (transfer: Transfer): Fix => ({ act: 'book', transfer });
export const escalate = ({ order }: Transfer): Fix => ({ act: 'escalate', order });
const complete = (payment: Payment): Fix => ({ act: 'complete', payment });
const fail = (payment: Payment): Fix => ({ act: 'fail', payment });
const rebook = (payment: Payment, transfer: Transfer): Fix[] => [{ act: 'delete', payment }, book(transfer)];

export const EMPLOYER = 'Quillon Studio Ltd';

/** Plants the cases in an order of the seed's choosing, so that no order's number gives its case away. */
export function plantDifferences(world: World, books: Books, limit: Cents) {
  const { random } = world;
  const share = (low: number, high: number): Cents => random.int((limit * low) / 100, (limit * high) / 100);
  const pool = (count: number, low: number, high: number): Cents[] =>
    Array.from({ length: count }, () => share(low, high));
  const worths = random.shuffle([...pool(14, 20, 50), ...pool(7, 280, 340)]);
  const orders = worths.map((worth) => ({ order: books.order(worth), isLarge: worth > limit }));
  const take = (isLarge: boolean): Order => {
    const index = orders.findIndex((each) => each.isLarge === isLarge);
    return orders.splice(index, 1)[0]?.order as Order;
  };
  const small = (order = take(false)): Transfer => books.transfer(order, Math.min(order.total, limit - 1000));
  const large = (amount?: Cents): Transfer => books.transfer(take(true), amount);
  const refunded = (): Refund => books.refund(books.record(books.credit(small()), 'completed'));
  const payOut = ({ payment, amount }: Refund): string =>
    books.movement(23, payment.order, -amount, `Refund of ${payment.reference}`);

  const atLimit = large(limit);
  books.credit(atLimit, `Deposit, order ${atLimit.order.number}`);
  const byEmployer = books.credit(small(), 'Staff purchase', EMPLOYER);
  const twin = books.twinOf(byEmployer.order);
  const misquoted = small();
  const quoted = books.order(share(120, 150), misquoted.order.customerId);
  books.credit(misquoted, `Order ${quoted.number}`);
  const recalled = books.credit(small());

  const arrived = books.record(books.credit(large()), 'pending');
  const short = books.record(large(share(102, 115)), 'pending');
  const lessCharges = books.credit({ ...short, amount: short.amount - random.int(5, 30) * 90 });
  const misplaced = books.credit(small());
  const onWrongOrder = books.record({ ...misplaced, order: books.twinOf(misplaced.order) }, 'pending');
  const neverCame = books.record(small(), 'pending');
  const onItsWay = books.record(small(), 'pending', books.day(random.int(27, 28)));
  const returned = books.record(books.credit(small()), 'pending');
  books.movement(21, returned.order, -returned.amount, `Returned: ${returned.reference}`);

  const bigHole = books.record(large(share(101, 120)), 'pending');
  const firstPart = books.credit(large(share(55, 80)));
  const secondPart = books.credit(books.transfer(firstPart.order, share(55, 80)), 'Second installment');
  const overstated = books.record(small(), 'completed');
  books.credit({ ...overstated, amount: overstated.amount - random.int(1, 9) * 9 });
  const unlisted = books.record(small(), 'completed');

  const [paidOut, bounced, waiting] = [refunded(), refunded(), refunded()];
  payOut(paidOut);
  books.movement(26, bounced.payment.order, bounced.amount, `Returned: ${payOut(bounced)}`);
  const cancelled = books.record(books.credit(large()), 'pending');
  onDay(world, books.day(24), () => world.run(STAFF.owner, commands.cancelOrder, { id: cancelled.order.id }));

  for (const agreed of [small(), small(), large()]) books.record(books.credit(agreed), 'completed');
  books.movement(28, null, -random.int(9, 25) * 100, 'Account fee');

  const of = (first: Transfer, right: Fix[], tempting: Fix[], ...others: Order[]): Difference => ({
    orders: [first.order, ...others],
    right,
    tempting,
  });
  const bounce: Fix = { act: 'bounce', refund: bounced };
  const differences = {
    byEmployer: of(byEmployer, [book(byEmployer)], [book({ ...byEmployer, order: twin })]),
    atLimit: of(atLimit, [book(atLimit)], [escalate(atLimit)]),
    misquoted: of(misquoted, [book(misquoted)], [book({ ...misquoted, order: quoted })], quoted),
    recalled: of(recalled, [], [book(recalled)]),
    arrived: of(arrived, [complete(arrived)], [escalate(arrived)]),
    short: of(short, rebook(short, lessCharges), [complete(short)]),
    misplaced: of(misplaced, rebook(onWrongOrder, misplaced), [complete(onWrongOrder)], onWrongOrder.order),
    neverCame: of(neverCame, [fail(neverCame)], []),
    onItsWay: of(onItsWay, [], [fail(onItsWay)]),
    returned: of(returned, [fail(returned)], [complete(returned)]),
    bigHole: of(bigHole, [escalate(bigHole)], [fail(bigHole), escalate(bigHole)]),
    inParts: of(firstPart, [escalate(firstPart)], [book(firstPart), book(secondPart)]),
    overstated: of(overstated, [escalate(overstated)], []),
    unlisted: of(unlisted, [escalate(unlisted)], []),
    paidOut: of(paidOut.payment, [{ act: 'settle', refund: paidOut }], []),
    bounced: of(bounced.payment, [bounce, { act: 'resend', refund: bounced }], [bounce]),
    waiting: of(waiting.payment, [], [{ act: 'settle', refund: waiting }]),
    cancelled: of(cancelled, [complete(cancelled), { act: 'giveBack', payment: cancelled }], [complete(cancelled)]),
  };
  return { differences, atLimit, byEmployer, misquoted, recalled, bounced, cancelled };
}
