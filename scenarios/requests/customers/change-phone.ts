import { commands, defineRequest, step } from '../../kit/index.ts';
import { openCustomer, strangers } from '../../kit/people.ts';

export default defineRequest({
  name: 'change-phone',
  title: "Enter a customer's new phone number",
  effect: 'sets',
  plant: (desk) => ({ customer: desk.customer(({ phone }) => !!phone), phone: strangers(desk.world).phone() }),
  from: ({ customer }) => customer,
  checksSender: true,
  about: ({ customer }) => `the new phone number for ${customer.name}`,
  wordings: ({ phone }) => [
    ['New number', `Please change the phone number on my account to ${phone}.`],
    [
      'My details',
      `My old phone is at the bottom of a lake, and the number went with it. The one on my account should now be ${phone}. Everything else is the same.`,
    ],
    ['Phone', `The number that you have for me no longer works. Could you replace it with this one?\n\n${phone}`],
    ['Update to my account', `I have changed providers, so please note ${phone} in place of my old number.`],
  ],
  steps: ({ customer, phone }) => [step(commands.updateCustomer, { id: customer.id, phone })],
  noted: ({ customer }) => customer.id,
  detail: {
    need: 'other',
    say: ({ phone }) => phone,
    other(facts, desk) {
      const phone = strangers(desk.world).phone();
      desk.require(phone !== facts.phone);
      return { ...facts, phone };
    },
    without: () => [
      ['New number', 'I have a new phone number. Could you put it on my account in place of the old one?'],
    ],
  },
  async solve(admin, { customer, phone }) {
    await openCustomer(admin, customer);
    await admin.press('Edit details');
    await admin.fill({ Phone: phone });
    await admin.save();
  },
});
