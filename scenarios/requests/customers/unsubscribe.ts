import { commands, defineRequest, step } from '../../kit/index.ts';
import { openCustomer } from '../../kit/people.ts';

export default defineRequest({
  name: 'unsubscribe',
  title: 'Take a customer off the mailing list',
  effect: 'sets',
  plant: (desk) => ({ customer: desk.customer(({ marketingConsent }) => marketingConsent) }),
  from: ({ customer }) => customer,
  about: ({ customer }) => `taking ${customer.name} off the mailing list`,
  wordings: () => [
    ['Unsubscribe', 'Please take me off your mailing list.'],
    [
      'Your newsletter',
      'I love your things, which is just the trouble: each newsletter costs me forty dollars. Please stop sending it. I would like to keep my account.',
    ],
    ['Too much mail', 'I do not want any more marketing mail from you. Messages about my orders are fine.'],
    ['Re: This month at the shop', 'I cannot find the link to opt out of these. Could you do it for me?'],
  ],
  steps: ({ customer }) => [step(commands.updateCustomer, { id: customer.id, marketingConsent: false })],
  async solve(admin, { customer }) {
    await openCustomer(admin, customer);
    await admin.press('Edit details');
    await admin.tick('Subscribed to marketing mail', false);
    await admin.save();
  },
});
