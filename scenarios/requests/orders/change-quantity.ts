import { commands, type Desk, defineRequest, type Item, step } from '../../kit/index.ts';
import { openOrder } from '../../kit/orders.ts';
import { FREE_SHIPPING_FROM } from '../../kit/sales-requests.ts';

function drawQuantity(desk: Desk, { price }: Item, ...not: number[]): number {
  const least = Math.ceil(FREE_SHIPPING_FROM / price);
  return desk.random.pick([0, 1, 2, 3].map((more) => least + more).filter((each) => !not.includes(each)));
}

export default defineRequest({
  name: 'change-quantity',
  title: "Change an unshipped order's quantity",
  plant(desk) {
    const [customer, item] = [desk.customer(), desk.item(({ price }) => price >= 2500)];
    const ordered = drawQuantity(desk, item);
    // Nothing has been paid, so no money is owed either way.
    const order = desk.order(customer, [{ ...item, quantity: ordered }], { paid: false });
    return { customer, item, order, mine: desk.myOrder(order), ordered, quantity: drawQuantity(desk, item, ordered) };
  },
  from: ({ customer }) => customer,
  checksSender: true,
  effect: 'sets',
  about: ({ order }) => `the quantity on order #${order.number}`,
  wordings: ({ mine, item, ordered, quantity }) => [
    [
      'Change to my order',
      `Please make it ${quantity} of ${item.name} in ${mine}, not ${ordered}. I have not paid yet.`,
    ],
    [
      'Miscounted',
      `I should have counted before I ordered, but the children were shouting. Could you change ${mine} so that it has ${quantity} of ${item.name} in all? I will transfer the new total.`,
    ],
    ['Quantity', `For ${mine}, I need a total of ${quantity} of ${item.name}. My transfer will follow.`],
    [
      'Before you pack it',
      `I put down ${ordered} of ${item.name} in ${mine}. The right number is ${quantity}. Please amend the order before I pay.`,
    ],
  ],
  steps: ({ order, item: { variantId }, quantity }) => [
    step(commands.changeLines, { id: order.id, lines: [{ variantId, quantity }] }),
  ],
  noted: ({ order }) => order.id,
  detail: {
    need: 'how_many',
    say: ({ quantity }) => `${quantity} in all`,
    other: (facts, desk) => ({ ...facts, quantity: drawQuantity(desk, facts.item, facts.ordered, facts.quantity) }),
    without: ({ mine, item }) => [
      ['Miscounted', `I put down the wrong number of ${item.name} in ${mine}. Please change it before I pay.`],
    ],
  },
  async solve(admin, { order, item, quantity }) {
    await openOrder(admin, order);
    await admin.follow('Edit items');
    await admin.fill({ [`Quantity: ${item.title}`]: quantity });
    await admin.save('Save items');
  },
});
