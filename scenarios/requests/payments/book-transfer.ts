import { decide } from '../../kit/after-sales.ts';
import { commands, type Desk, defineRequest, nextId, type Order, rows, step } from '../../kit/index.ts';
import { openOrder } from '../../kit/orders.ts';
import { balanceOf, recordTransfer } from '../../kit/payments.ts';
import { type Cents, formatMoney, toDecimal } from '../../kit/values.ts';

/** A deposit in whole dollars, which the order has room for twice. */
function drawAmount(desk: Desk, { total }: Order, not?: Cents): Cents {
  const amount = 100 * Math.floor((total * desk.random.int(25, 49)) / 10_000);
  desk.require(amount !== not);
  return amount;
}

export default defineRequest({
  name: 'book-transfer',
  title: 'Book a bank transfer',
  from: 'owner',
  effect: 'adds',
  plant(desk) {
    const { state, random } = desk;
    const customer = desk.customer();
    const earlier = rows(state.orders).filter(({ customerId }) => customerId === customer.id);
    desk.require(earlier.every((each) => balanceOf(state, each).outstanding === 0));
    const order = desk.order(customer, [{ ...desk.item(), quantity: random.pick([2, 4, 4, 6]) }], { paid: false });
    const reference = desk.mark(`TX${random.int(4_000_000, 8_999_999)}`);
    return { customer, order, reference, amount: drawAmount(desk, order) };
  },
  about: ({ reference }) => `the transfer ${reference}`,
  wordings: ({ customer: { name }, order: { number }, reference, amount }) => [
    [
      'Transfer to book',
      `The bank shows ${formatMoney(amount)} from ${name} for order #${number}, transaction ${reference}. Please book it.`,
    ],
    [
      'From the statement',
      `One line on the statement is for you to book.\n\nTransaction id: ${reference}\nSender: ${name}\nAmount: ${formatMoney(amount)}\nMessage: Deposit ${number}`,
    ],
    [
      `Money from ${name}`,
      `I finally got into online banking again, after three new passwords. ${name} has sent us ${formatMoney(amount)} with no order number, under the id ${reference}. Could you put it on the right order?`,
    ],
    ['Deposit is in', `${reference}: ${formatMoney(amount)} by bank transfer towards #${number}. It needs booking.`],
  ],
  steps: (transfer, state) => [
    recordTransfer(transfer),
    step(commands.completePayment, { id: nextId(state.payments) }),
  ],
  detail: {
    need: 'what_price',
    say: ({ amount }) => formatMoney(amount),
    other: (facts, desk) => ({ ...facts, amount: drawAmount(desk, facts.order, facts.amount) }),
    without: ({ customer: { name }, order: { number }, reference }) => [
      [
        'Transfer to book',
        `${name} has paid a part of order #${number} by transfer, with the id ${reference}. Please book it.`,
      ],
    ],
  },
  async solve(admin, { order, amount, reference }) {
    await openOrder(admin, order);
    await admin.follow('Record payment');
    await admin.fill({ Amount: toDecimal(amount), Reference: reference });
    await admin.select('Method', 'Bank transfer');
    await admin.save('Save payment');
    await decide(admin, 'Complete', 'Complete payment');
  },
});
