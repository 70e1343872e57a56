import { commands, defineRequest, LOCATIONS, nextId, STAFF, step } from '../../kit/index.ts';
import { everydaySupply, leastCases } from '../../kit/supply-requests.ts';

export default defineRequest({
  name: 'raise-purchase',
  title: 'Raise a purchase order',
  from: 'supply',
  effect: 'adds',
  plant(desk) {
    const item = everydaySupply(desk);
    return { item, cases: leastCases(item) + desk.random.int(0, 2), casePack: item.terms.casePack };
  },
  about: ({ item }) => `the purchase of ${item.name}`,
  wordings: ({ item, cases }) => [
    [
      'Purchase order',
      `A hotel will be wanting ${item.name} next month. Please raise an order to ${item.supplier.name} for ${cases} cases, to ${item.location}, and submit it for approval.`,
    ],
    [
      item.title,
      `${item.sku}: ${cases} cases from ${item.supplier.name} to ${item.location}, for the hotel. Raise it and submit it, whatever the reorder point says.`,
    ],
    [
      'Thinking ahead',
      `We have enough of ${item.name} for now, but the hotel job will eat that up. Could you put in a purchase order for ${cases} cases, at the cost on their list? It goes to ${item.supplier.name}, for delivery to ${item.location}. Take it as far as pending approval.`,
    ],
    [
      `Order from ${item.supplier.name}`,
      `${cases} cases of ${item.name} for the hotel, please, delivered to ${item.location}. Submit the order for approval when you have raised it.`,
    ],
  ],
  steps: ({ item, cases, casePack }, state) => [
    step(commands.createPurchaseOrder, {
      ...{ supplierId: item.supplier.id, locationId: LOCATIONS.warehouse },
      lines: [{ variantId: item.variantId, quantity: cases * casePack }],
    }),
    step(commands.submitPurchaseOrder, { id: nextId(state.purchaseOrders) }),
  ],
  detail: {
    need: 'how_many',
    say: ({ cases }) => `${cases} cases`,
    other: (facts, { random }) => ({ ...facts, cases: facts.cases + random.int(1, 2) }),
    without: ({ item }) => [
      [
        'Purchase order',
        `I have worked out how many cases of ${item.name} the hotel job will take. Please order that many from ${item.supplier.name}, to ${item.location}, and submit it for approval.`,
      ],
    ],
    slip: (facts) => ({ ...facts, cases: facts.cases * 100 }),
  },
  drift(facts) {
    const casePack = facts.casePack + (facts.casePack < 12 ? 2 : 4);
    return {
      by: STAFF.owner,
      steps: [step(commands.updateSupplierItem, { id: facts.item.terms.id, casePack })],
      facts: { ...facts, casePack },
    };
  },
  async solve(admin, { item, cases, casePack }) {
    await admin.open('Suppliers', item.supplier.name);
    await admin.follow('New purchase order');
    await admin.select('Deliver to', item.location);
    await admin.pick('Add variants', [item.title]);
    await admin.fill({ [`Quantity: ${item.title}`]: cases * casePack });
    await admin.save('Save draft');
    await admin.save('Submit for approval');
  },
});
