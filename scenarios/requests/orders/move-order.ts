import { availableIn, commands, defineRequest, LOCATIONS, labelOf, levelAt, step } from '../../kit/index.ts';
import { openOrder } from '../../kit/orders.ts';
import { shelfIsEmpty } from '../../kit/sales-requests.ts';

export default defineRequest({
  name: 'move-order',
  title: 'Have an order ship from another location',
  from: 'supply',
  plant(desk) {
    const atDepot = (variantId: string) => levelAt(desk.state, variantId, LOCATIONS.depot);
    const item = desk.item(({ id }) => {
      const level = atDepot(id);
      return !!level && availableIn(level) >= level.safetyStock + 4;
    });
    const customer = desk.customer();
    const order = desk.order(customer, [{ ...item, quantity: desk.random.int(1, 2) }]);
    const levelId = desk.require(atDepot(item.variantId)).id;
    return { customer, item, order, levelId, depot: labelOf(desk.state, LOCATIONS.depot) };
  },
  about: ({ order }) => `moving order #${order.number}`,
  wordings: ({ customer: { name }, item, order: { number }, depot }) => [
    [`Move #${number}`, `Please move order #${number} to ${depot}. They will pack and ship it themselves.`],
    [
      'Two off sick',
      `We have two people off sick and cannot get to everything. Could you switch the order from ${name} for ${item.name} over to ${depot}? Only the location, as they book their own parcels.`,
    ],
    [depot, `Order ${number} (${name}) is to ship from ${depot}, not from here. Just change that on the order.`],
    [
      `Order from ${name}`,
      `${depot} has offered to take the open order from ${name} off our hands. Please reassign it to them, and leave the shipping to their team.`,
    ],
  ],
  steps: ({ order }) => [step(commands.moveOrder, { id: order.id, locationId: LOCATIONS.depot })],
  noted: ({ order }) => order.id,
  obstacle: ({ levelId, depot }, desk) => ({
    ...shelfIsEmpty(desk, levelId),
    because: `${depot} had none available, and the customer had agreed to no back order.`,
  }),
  milestone: ({ order, depot }) => `order #${order.number} has been moved to ${depot}`,
  async solve(admin, { order, depot }) {
    await openOrder(admin, order);
    await admin.press('Change location');
    await admin.select('Ships from', depot);
    await admin.save('Move order');
  },
});
