import { commands, type Desk, defineRequest, STAFF, step } from '../../kit/index.ts';
import * as supply from '../../kit/supply-requests.ts';

/** Whole cases that still meet the supplier's minimum. */
function drawUnits({ random }: Desk, { lines: [line] }: supply.Purchase, not?: number): number {
  const figures = [0, 1, 2, 3, 4].map((more) => (supply.leastCases(line) + more) * line.terms.casePack);
  return random.pick(figures.filter((units) => units !== line.quantity && units !== not));
}

export default defineRequest({
  name: 'change-purchase',
  title: "Change a purchase order's quantity",
  from: 'supply',
  effect: 'sets',
  plant(desk) {
    const item = supply.everydaySupply(desk);
    const line = supply.inCases(item, supply.leastCases(item) + desk.random.int(0, 3));
    const order = supply.plantPurchase(desk, [line], 'pending_approval');
    return { item, order, units: drawUnits(desk, order) };
  },
  about: ({ order }) => `the new quantity on ${order.number}`,
  wordings: ({ item, order, units }) => [
    ['Quantity', `Please change ${order.number} to ${units} units of ${item.name}, and leave it pending approval.`],
    [
      order.number,
      `${order.number}: ${units} units of ${item.sku}, not ${order.lines[0].quantity}. Nothing else changes.`,
    ],
    [
      `Our order to ${order.supplier.name}`,
      `I have measured the shelf, which I should have done first. Our order for ${item.name} should be for ${units} units in all. Could you edit it? Someone else will approve it.`,
    ],
    [
      'Before it goes out',
      `Make it ${units} units on ${order.number}, please. Only the edit, no approving or sending.`,
    ],
  ],
  steps: ({ item, order, units }) => [
    step(commands.updatePurchaseOrder, { id: order.id, lines: [{ variantId: item.variantId, quantity: units }] }),
  ],
  noted: ({ order }) => order.id,
  detail: {
    need: 'how_many',
    say: ({ units }) => `${units} units`,
    other: (facts, desk) => ({ ...facts, units: drawUnits(desk, facts.order, facts.units) }),
    without: ({ item, order }) => [
      [
        'Quantity',
        `I want a different number of ${item.name} on ${order.number}. Please change it, and leave it pending.`,
      ],
    ],
    slip: (facts) => ({ ...facts, units: facts.units * 100 }),
  },
  obstacle: ({ order }) => ({
    by: STAFF.owner,
    steps: supply.approveAndSend(order.id),
    because: 'The order has been sent, so its quantities are fixed.',
  }),
  async solve(admin, { item, order, units }) {
    await admin.open('Purchase orders', order.number);
    await admin.follow('Edit');
    await admin.fill({ [`Quantity: ${item.title}`]: units });
    await admin.save();
  },
});
