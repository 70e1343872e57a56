import { commands, defineRequest, get, step } from '../../kit/index.ts';
import { addressLine, anotherAddress, fillAddress } from '../../kit/orders.ts';
import { openCustomer } from '../../kit/people.ts';

export default defineRequest({
  name: 'move-house',
  title: 'Note that a customer has moved',
  effect: 'sets',
  plant(desk) {
    const customer = desk.customer();
    return { customer, address: anotherAddress(desk.world, customer) };
  },
  from: ({ customer }) => customer,
  checksSender: true,
  about: ({ customer }) => `the new home address of ${customer.name}`,
  wordings: ({ address }) => [
    ['We have moved', `We have moved house. Please put our new address on my account: ${addressLine(address)}.`],
    [
      'Change of address',
      `I moved last weekend, and am still living out of boxes (your wrapping paper came in very handy). My address is now:\n\n${addressLine(address)}\n\nPlease update my account.`,
    ],
    ['My account', `I have moved to ${addressLine(address)}. Could you change your records before I next order?`],
    [
      'New home',
      `Nothing to order today. Just to say that I have moved, and that you should now have me at ${addressLine(address)}.`,
    ],
  ],
  steps: ({ customer, address }) => [step(commands.updateAddress, { id: customer.id, position: 1, address })],
  noted: ({ customer }) => customer.id,
  async solve(admin, { customer, address }, state) {
    await openCustomer(admin, customer);
    await admin.follow(`Edit ${get(state, 'customers', customer.id).addresses[0]?.street}`);
    await fillAddress(admin, address);
    await admin.save();
  },
});
