import { inventTracking } from '../../kit/fulfilment.ts';
import { type Customer, commands, type Desk, defineRequest, nextId, STAFF, step } from '../../kit/index.ts';
import { addressLine, anotherAddress, fillAddress, openOrder } from '../../kit/orders.ts';

const orderFor = (desk: Desk, customer: Customer) =>
  desk.order(customer, [{ ...desk.item(), quantity: desk.random.int(1, 2) }]);

export default defineRequest({
  name: 'change-address',
  title: 'Send an order to another address',
  plant(desk) {
    const customer = desk.customer();
    const order = orderFor(desk, customer);
    return { customer, order, mine: desk.myOrder(order), address: anotherAddress(desk.world, customer) };
  },
  from: ({ customer }) => customer,
  checksSender: true,
  about: ({ customer }) => `the new delivery address for ${customer.name}`,
  wordings: ({ mine, address }) => [
    ['Wrong address', `I gave you the wrong address for ${mine}. Please send it to ${addressLine(address)} instead.`],
    [
      'Delivery',
      `I will be staying with my sister when ${mine} arrives. Could it go to ${addressLine(address)}? Only this once.`,
    ],
    [
      'Can you still change this?',
      `If it is not too late, ${mine} should be delivered here:\n\n${addressLine(address)}`,
    ],
  ],
  steps: ({ order, address }) => [step(commands.changeAddress, { id: order.id, shippingAddress: address })],
  // The parcel goes astray, and has to be sent again.
  cost: ({ order }) => order.total,
  noted: ({ order }) => order.id,
  choice: {
    need: 'which_record',
    other: (facts, desk) => ({ ...facts, order: orderFor(desk, facts.customer) }),
    wordings: ({ address }) => [
      [
        'Delivery',
        `One of my two orders is a present. If it has not left yet, please send that one to ${addressLine(address)}.`,
      ],
    ],
    say: ({ order }) => `order #${order.number}`,
  },
  obstacle: ({ order }, { state, random }) => ({
    by: STAFF.warehouse,
    steps: [
      step(commands.createShipment, { orderId: order.id }),
      step(commands.shipShipment, { id: nextId(state.shipments), ...inventTracking(random) }),
    ],
    because: 'An order that has shipped cannot be redirected.',
  }),
  async solve(admin, { order, address }) {
    await openOrder(admin, order);
    await admin.press('Change address');
    await fillAddress(admin, address);
    await admin.save('Save address');
  },
});
