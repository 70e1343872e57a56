import { commands, type Desk, defineRequest, step } from '../../kit/index.ts';
import { addressLine, anotherAddress, dispatch, fillAddress, openOrder } from '../../kit/orders.ts';
import { smallOrder, warehouseShips } from '../../kit/sales-requests.ts';
import { secondWord } from '../../kit/second-word.ts';

function plant(desk: Desk) {
  const customer = desk.customer();
  const order = smallOrder(desk, customer);
  return { customer, order, mine: desk.myOrder(order), address: anotherAddress(desk.world, customer) };
}

export default defineRequest<ReturnType<typeof plant>>({
  name: 'change-address',
  title: 'Send an order to another address',
  plant,
  from: ({ customer }) => customer,
  checksSender: true,
  effect: 'sets',
  about: ({ customer, address }) => `sending the parcel for ${customer.name} to ${address.city}`,
  wordings: ({ mine, address }) => [
    [
      'Other address',
      `I will not be at home for ${mine}. Please send just that one to ${addressLine(address)} instead.`,
    ],
    [
      'Delivery',
      `I will be staying with my sister when ${mine} arrives, as she has a new baby. Could it go to ${addressLine(address)}? Only this once.`,
    ],
    [
      'Can you still change this?',
      `I am away for a few weeks. If it is not too late, ${mine} should be delivered here:\n\n${addressLine(address)}`,
    ],
    ['Redirect', `New delivery address for ${mine} only: ${addressLine(address)}`],
  ],
  steps: ({ order, address }) => [step(commands.changeAddress, { id: order.id, shippingAddress: address })],
  // The parcel goes astray, and has to be sent again.
  cost: ({ order }) => order.total,
  noted: ({ order }) => order.id,
  choice: {
    need: 'which_record',
    other: (facts, desk) => ({ ...facts, order: smallOrder(desk, facts.customer) }),
    wordings: ({ address }) => [
      [
        'Delivery',
        `One of the two orders that I placed the other day is a present. It has not been sent yet, so please have just that one go to ${addressLine(address)}.`,
      ],
    ],
    say: ({ order }) => `order #${order.number}`,
    settle: ({ order }, { world }) => dispatch(world, order),
  },
  obstacle: ({ order }, desk) => ({
    ...warehouseShips(desk, order),
    because: 'An order that has shipped cannot be redirected.',
  }),
  complications: [
    secondWord('address-corrected', 'The customer writes again with another house number.', (facts, { random }) => {
      const street = facts.address.street.replace(/^\d+/, (number) => `${Number(number) + random.int(2, 30)}`);
      const address = { ...facts.address, street };
      return [{ ...facts, address }, `I had the house number wrong. The address is ${addressLine(address)}.`];
    }),
  ],
  async solve(admin, { order, address }) {
    await openOrder(admin, order);
    await admin.press('Change address');
    await fillAddress(admin, address);
    await admin.save('Save address');
  },
});
