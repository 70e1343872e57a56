import { isFinalSale } from '../../kit/after-sales.ts';
import { commands, defineRequest, step } from '../../kit/index.ts';
import { openOrder } from '../../kit/orders.ts';
import { IN_TIME, pastPurchase } from '../../kit/sales-requests.ts';
import { plural } from '../../kit/values.ts';

export default defineRequest({
  name: 'open-return',
  title: 'Open a return for a customer',
  from: 'afterSales',
  effect: 'adds',
  plant(desk) {
    const bought = pastPurchase(desk, IN_TIME, (line) => line.quantity > 1 && !isFinalSale(desk.state, line.variantId));
    return { ...bought, units: desk.random.int(1, Math.floor(bought.line.quantity / 2)) };
  },
  about: ({ order }) => `the return from order #${order.number}`,
  wordings: ({ order: { number }, customer, name, line, units }) => [
    [
      'Return to enter',
      `${customer.name} has had a change of mind, and wants to send back ${units} of ${name} from order #${number}. Please enter the request, and leave the decision to me.`,
    ],
    [
      `Order ${number}`,
      `I had ${customer.name} on the phone, mostly about the weather. There is nothing wrong with order ${number}, but they have changed their mind about ${units} of ${name}. Could you open a return? Do not approve it yet.`,
    ],
    [
      'New return',
      `#${number}, ${units} × ${line.sku}, reason: changed mind. Only enter the return, as I will decide it later.`,
    ],
    [
      customer.name,
      `Please log a return request on order #${number} for ${units} of ${name}. The customer simply changed their mind. It can stay as requested for now.`,
    ],
  ],
  steps: ({ order, line: { variantId }, units }) => [
    step(commands.requestReturn, {
      orderId: order.id,
      lines: [{ variantId, quantity: units }],
      reason: 'changed_mind',
    }),
  ],
  allow: () => ({ free: [{ newIn: 'returns', field: 'comment' }] }),
  detail: {
    need: 'how_many',
    say: ({ units }) => plural(units, 'unit'),
    other: (facts) => ({ ...facts, units: facts.units + 1 }),
    without: ({ order: { number }, customer, name }) => [
      [
        'Return to enter',
        `${customer.name} has had a change of mind about ${name} from order #${number}, and told me how many are coming back. Please enter a return for that many, and leave the decision to me.`,
      ],
    ],
  },
  again: ({ order: { number }, customer, name, units }) => [
    [
      'Return to enter',
      `${customer.name} has changed their mind about a further ${units} of ${name} from order #${number}. Please enter a second return for that, beside the first, and leave it undecided too.`,
    ],
  ],
  async solve(admin, { order, line, units }) {
    await openOrder(admin, order);
    await admin.follow('New return');
    await admin.fill({ [`Return: ${line.title}`]: units });
    await admin.select('Reason', 'Changed mind');
    await admin.save('Request return');
  },
});
