import { commands, type Desk, defineRequest, STAFF, step } from '../../kit/index.ts';
import * as supply from '../../kit/supply-requests.ts';

function plant(desk: Desk, item: supply.Supplied, cases: number) {
  return { item, cases, order: supply.plantPurchase(desk, [supply.inCases(item, cases)], 'pending_approval') };
}

export default defineRequest({
  name: 'cancel-purchase',
  title: 'Cancel a purchase order',
  from: 'supply',
  plant(desk) {
    const item = supply.everydaySupply(desk);
    return plant(desk, item, supply.leastCases(item) + desk.random.int(0, 2));
  },
  about: ({ item }) => `cancelling the purchase order for ${item.name}`,
  wordings: ({ item, order }) => [
    ['Not needed', `The trade customer has pulled out, so please cancel ${order.number}.`],
    [order.number, `Cancel ${order.number} to ${order.supplier.name}, please. The job that it was for is off.`],
    [
      item.title,
      `The restaurant that wanted ${item.name} is not opening after all, something to do with the lease. We have plenty without them, so could you cancel our purchase order for it?`,
    ],
    ['One to cancel', `We no longer need the ${item.sku} on ${order.number}. Please cancel the whole order.`],
  ],
  steps: ({ order }) => [step(commands.cancelPurchaseOrder, { id: order.id })],
  noted: ({ order }) => order.id,
  milestone: ({ order }) => `${order.number} has been cancelled`,
  choice: {
    need: 'which_record',
    // With other lines, it is no copy of the first.
    other: ({ item, cases }, desk) => plant(desk, item, cases + desk.random.int(1, 2)),
    wordings: ({ item }) => [
      [
        'Not needed',
        `A trade customer has pulled out. Please cancel the purchase order for ${item.name} that was for them. It is still pending approval.`,
      ],
    ],
    say: ({ order }) => order.number,
    settle({ order: { id } }, { world }) {
      world.run(STAFF.owner, commands.approvePurchaseOrder, { id });
      world.run(STAFF.warehouse, commands.sendPurchaseOrder, { id });
    },
  },
  obstacle: ({ order }) => ({
    by: STAFF.owner,
    steps: supply.approveAndSend(order.id),
    because: 'Once a purchase order has been sent, only the owner may have it cancelled.',
  }),
  async solve(admin, { order }) {
    await admin.open('Purchase orders', order.number);
    await admin.press('Cancel order');
    await admin.save('Cancel purchase order');
  },
});
