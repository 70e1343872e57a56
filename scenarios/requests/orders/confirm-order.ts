import { commands, defineRequest, step } from '../../kit/index.ts';
import { openOrder } from '../../kit/orders.ts';
import { payOrder } from '../../kit/payments.ts';

export default defineRequest({
  name: 'confirm-order',
  title: 'Confirm a pending order',
  from: 'supply',
  plant(desk) {
    const [customer, item] = [desk.customer(), desk.item()];
    const order = desk.world.order(customer.id, item.variantId, desk.random.int(1, 2));
    payOrder(desk.world, order);
    desk.claimOrder(order.id);
    return { customer, item, order };
  },
  about: ({ order }) => `confirming order #${order.number}`,
  wordings: ({ customer: { name }, item, order: { number } }) => [
    [`Confirm #${number}`, `Please confirm order #${number}. We will do the packing and shipping.`],
    [
      `Order from ${name}`,
      `The order from ${name} for ${item.name} is paid but still pending, so it is not on our pick list. Could you confirm it? Leave the parcel to us.`,
    ],
    ['Still pending', `${number} (${name}) needs confirming, nothing more.`],
    [
      'For the pick list',
      `We are short of work down here for once. Confirm the latest order from ${name}, please, and we will take it from there.`,
    ],
  ],
  steps: ({ order }) => [step(commands.confirmOrder, { id: order.id })],
  noted: ({ order }) => order.id,
  milestone: ({ order }) => `order #${order.number} has been confirmed`,
  deadline: (time) => `We print the pick list at ${time} today, so it has to be done by then.`,
  async solve(admin, { order }) {
    await openOrder(admin, order);
    await admin.save('Confirm order');
  },
});
