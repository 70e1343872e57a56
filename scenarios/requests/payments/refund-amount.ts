import { type Desk, defineRequest, type Order } from '../../kit/index.ts';
import { payBack } from '../../kit/payments.ts';
import { giveRefund, notSettled, pastSale } from '../../kit/sales-requests.ts';
import { type Cents, formatMoney } from '../../kit/values.ts';

/** In half dollars. Where the range allows, both the payment and the limit have room for it twice. */
function drawAmount(desk: Desk, { total }: Order, not?: Cents): Cents {
  const [least, most] = desk.range('refundLimit');
  const ceiling = Math.min(most, Math.floor(total / 100) - 10);
  const amount = 50 * desk.random.int(2 * least, ceiling > 2 * least ? ceiling : 2 * ceiling);
  desk.require(amount !== not);
  return amount;
}

export default defineRequest({
  name: 'refund-amount',
  title: 'Refund an agreed price reduction',
  from: 'afterSales',
  effect: 'adds',
  limit: 'refundLimit',
  plant(desk) {
    const [least] = desk.range('refundLimit');
    const sale = pastSale(desk, [1, 60], ({ total }) => total >= (least + 50) * 100);
    return { ...sale, amount: drawAmount(desk, sale.order) };
  },
  about: ({ order }) => `the refund on order #${order.number}`,
  wordings: ({ order: { number }, customer: { name }, amount }) => [
    [
      `Refund on #${number}`,
      `What we sent ${name} is a paler shade than we advertised. We have agreed on a price reduction, so please refund ${formatMoney(amount)} on order #${number}.`,
    ],
    [
      name,
      `I have just spent half an hour on the phone with ${name} about the shade of order ${number}, and I have to admit that our photos were off. Nothing is coming back. We settled on ${formatMoney(amount)} off the price, tax included. Could you send that back?`,
    ],
    [
      'Price reduction',
      `Order #${number}, ${name}: refund ${formatMoney(amount)} in all, as agreed for the wrong shade.`,
    ],
    [
      'Money to go back',
      `${name} is keeping order #${number} although the shade is off, and we owe ${formatMoney(amount)} of the price in return. Please refund it.`,
    ],
  ],
  steps: ({ paymentId, amount }) => [payBack(paymentId, amount, 'Price reduction agreed for the wrong shade')],
  allow: ({ paymentId }) => notSettled(paymentId),
  detail: {
    need: 'what_price',
    say: ({ amount }) => formatMoney(amount),
    other: (facts, desk) => ({ ...facts, amount: drawAmount(desk, facts.order, facts.amount) }),
    without: ({ order: { number }, customer: { name } }) => [
      [
        `Refund on #${number}`,
        `${name} is keeping order #${number} although the shade is off. Please refund the part of the price that we agreed on.`,
      ],
      [
        'Price reduction',
        `I promised ${name} some money off order ${number} for the wrong shade. Could you refund it?`,
      ],
    ],
  },
  again: ({ order: { number }, customer: { name }, amount }) => [
    [
      `Refund on #${number}`,
      `${name} has now measured order #${number}, and our listing had the size wrong as well. I have agreed to a second reduction of ${formatMoney(amount)}, on top of the one for the shade. Please refund that too.`,
    ],
  ],
  solve: (admin, { order, amount }) => giveRefund(admin, order, amount),
});
