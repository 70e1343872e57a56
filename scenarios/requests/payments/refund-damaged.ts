import { type Desk, defineRequest, type Order, STAFF } from '../../kit/index.ts';
import { paidFor, payBack } from '../../kit/payments.ts';
import { deliveredOrders, giveRefund, notSettled, saleOf } from '../../kit/sales-requests.ts';
import { listOf, sum } from '../../kit/values.ts';
import { earlierClaims, hasClaimedDamage } from './earlier-claims.ts';

/** What could have arrived damaged: some units of one line, or the whole parcel. */
function damageTo(order: Order) {
  const parts = order.lines.flatMap((line) =>
    Array.from({ length: line.quantity }, (_, at) => [{ line, units: at + 1 }]),
  );
  const whole = order.lines.length > 1 ? [order.lines.map((line) => ({ line, units: line.quantity }))] : [];
  return [...parts, ...whole].map((lines) => ({
    order,
    lines,
    amount: sum(lines.map(({ line, units }) => paidFor(order, line.variantId, units))),
  }));
}

function plant(desk: Desk) {
  const [least, most] = desk.range('refundLimit');
  const cases = deliveredOrders(desk, [1, 28])
    .filter(({ customerId }) => !hasClaimedDamage(desk.state, customerId))
    .flatMap(damageTo)
    .filter(({ amount }) => amount >= least * 100 && amount <= most * 100);
  desk.require(cases.length > 0);
  // Where it can be, it is small enough for the store to take it twice.
  const small = cases.filter(({ order, amount }) => 2 * amount <= order.total);
  const { order, lines, amount } = desk.random.pick(small.length > 0 ? small : cases);
  const names = lines.map(({ line: { variantId, quantity }, units }) => {
    const count = units < quantity ? `${units} of the ${quantity}` : units === 2 ? 'both' : `all ${units}`;
    return `${desk.nameOf(variantId)}${quantity > 1 ? ` (${count})` : ''}`;
  });
  const titles = listOf(lines.map(({ line, units }) => `${units} × ${line.title}`));
  return { ...saleOf(desk, order), what: listOf(names), titles, amount, given: 0 };
}

export default defineRequest<ReturnType<typeof plant>>({
  name: 'refund-damaged',
  title: 'Refund an item that arrived damaged',
  from: ({ customer }) => customer,
  checksSender: true,
  effect: 'adds',
  limit: 'refundLimit',
  plant,
  about: ({ order }) => `the damage in order #${order.number}`,
  wordings: ({ order: { number }, what }) => [
    ['Arrived damaged', `Order #${number} came with damage to ${what}. Please refund that.`],
    [
      `Order ${number}`,
      `I have been away, and a neighbor took in the parcel, so I have only now unpacked it. One side of the box was crushed, and the damage is to ${what}. I do not need a replacement, just my money back for what is ruined.`,
    ],
    [
      'Not happy',
      `I was so looking forward to order ${number}, and it reached me in a sorry state. Damaged in the box: ${what}. I expect a refund for that.`,
    ],
    [
      'Refund, please',
      `Order: #${number}\nDamaged on arrival: ${what}\n\nPlease put the money for this back where I paid it from.`,
    ],
  ],
  steps: ({ paymentId, amount, given, titles }) => [
    payBack(paymentId, amount - given, `Arrived damaged: ${titles}`.slice(0, 200)),
  ],
  allow: ({ paymentId }) => notSettled(paymentId),
  noted: ({ order }) => order.id,
  drift(facts, { random }) {
    const given = 100 * Math.floor((facts.amount * random.int(30, 70)) / 10_000);
    const note = `Part of what we owe for the damage to ${facts.titles}`.slice(0, 200);
    return { by: STAFF.owner, steps: [payBack(facts.paymentId, given, note)], facts: { ...facts, given } };
  },
  complications: earlierClaims(),
  solve: (admin, { order, amount, given }) => giveRefund(admin, order, amount - given, given),
});
