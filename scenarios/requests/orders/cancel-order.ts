import { commands, defineRequest, STAFF, step } from '../../kit/index.ts';
import { dispatch, openOrder } from '../../kit/orders.ts';
import { cancelAndRefund, payBack } from '../../kit/payments.ts';
import { notSettled, saleOf, smallOrder, warehouseShips } from '../../kit/sales-requests.ts';

export default defineRequest({
  name: 'cancel-order',
  title: 'Cancel and refund an order',
  plant(desk) {
    const sale = saleOf(desk, smallOrder(desk, desk.customer()));
    return { ...sale, mine: desk.myOrder(sale.order), given: 0 };
  },
  from: ({ customer }) => customer,
  checksSender: true,
  about: ({ customer }) => `cancelling the order in the name of ${customer.name}`,
  wordings: ({ mine }) => [
    ['Cancellation', `Please cancel ${mine} and refund what I paid.`],
    [
      'Sorry about this',
      `We have just learned that we are moving in the spring, and I am under orders to buy nothing more for the house. Could you call off ${mine} and send the money back?`,
    ],
    ['No longer needed', `I no longer need ${mine}. Kindly cancel it, and return my payment.`],
    ['Changed my mind', `I got carried away with ${mine}. I would like to cancel the whole thing and have a refund.`],
  ],
  steps: ({ order, paymentId, given }) => [
    step(commands.cancelOrder, { id: order.id }),
    payBack(paymentId, order.total - given, 'Order cancelled'),
  ],
  allow: ({ paymentId }) => notSettled(paymentId),
  noted: ({ order }) => order.id,
  choice: {
    need: 'which_record',
    other: (facts, desk) => ({ ...facts, ...saleOf(desk, smallOrder(desk, facts.customer)) }),
    wordings: () => [
      [
        'Cancellation',
        'I placed two orders with you the other day, and only need one of them. The one to cancel and refund has not been sent yet.',
      ],
    ],
    say: ({ order }) => `order #${order.number}`,
    settle: ({ order }, { world }) => dispatch(world, order),
  },
  obstacle: ({ order }, desk) => ({
    ...warehouseShips(desk, order),
    because: 'An order that has shipped can be neither cancelled nor refunded.',
  }),
  drift(facts, { random }) {
    const given = 100 * random.int(3, 8);
    const steps = [payBack(facts.paymentId, given, 'Discount that was missed at checkout')];
    return { by: STAFF.owner, steps, facts: { ...facts, given } };
  },
  async solve(admin, { order, given }) {
    await openOrder(admin, order);
    await cancelAndRefund(admin, order.total - given);
  },
});
