import { commands, type Desk, defineRequest, type Item, step } from '../../kit/index.ts';
import { ANY_ORDER_NUMBER, enterOrder } from '../../kit/orders.ts';
import { FREE_SHIPPING_FROM, shelfIsEmpty } from '../../kit/sales-requests.ts';
import { plural } from '../../kit/values.ts';

const drawQuantity = (desk: Desk, { price }: Item, not?: number): number =>
  desk.random.pick([1, 2, 3, 4].filter((each) => each !== not && each * price < FREE_SHIPPING_FROM));

export default defineRequest({
  name: 'enter-phone-order',
  title: 'Enter an order taken by phone',
  from: 'supply',
  effect: 'adds',
  plant(desk) {
    const item = desk.item(({ price }) => 2 * price < FREE_SHIPPING_FROM);
    return { customer: desk.customer(), item, quantity: drawQuantity(desk, item) };
  },
  about: ({ customer }) => `the phone order from ${customer.name}`,
  wordings: ({ customer: { name, email }, item, quantity }) => [
    ['Phone order', `${name} (${email}) rang to order ${quantity} of ${item.name}. Please enter it.`],
    [
      `Order for ${name}`,
      `I picked up the office phone on my way past, and it was ${name}, who has bought from us before as ${email}. Could you put in an order for ${quantity} of ${item.name}, to the usual address? They will pay by transfer later.`,
    ],
    ['Taken by phone', `New order to enter for ${email}: ${quantity} × ${item.sku}. Not paid yet.`],
    [
      'Can you key this in?',
      `My scrap of paper from a call says: ${name}, ${email}, wants ${quantity} of ${item.name}. No code. It needs to go in as an order.`,
    ],
  ],
  steps: ({ customer, item: { variantId }, quantity }) => [
    step(commands.createOrder, {
      customerId: customer.id,
      lines: [{ variantId, quantity }],
      note: 'Ordered by phone.',
    }),
  ],
  allow: () => ({ free: ANY_ORDER_NUMBER }),
  detail: {
    need: 'how_many',
    say: ({ quantity }) => plural(quantity, 'unit'),
    other: (facts, desk) => ({ ...facts, quantity: drawQuantity(desk, facts.item, facts.quantity) }),
    without: ({ customer: { name, email }, item }) => [
      [
        'Phone order',
        `${name} (${email}) rang about ${item.name}. Please enter an order for as many as they asked for.`,
      ],
    ],
  },
  again: ({ customer: { name, email }, item, quantity }) => [
    [
      'Phone order',
      `${name} (${email}) has rung a second time, and wants another ${quantity} of ${item.name} for a friend. Please enter that as an order of its own, to the same address as the first.`,
    ],
  ],
  obstacle: ({ item }, desk) => ({
    ...shelfIsEmpty(desk, item.levelId),
    because: `We promise only units that are available, and ${item.location} had none.`,
  }),
  async solve(admin, { customer, item, quantity }) {
    await enterOrder(admin, customer, [{ ...item, quantity }]);
  },
});
