import { commands, defineRequest, step } from '../../kit/index.ts';
import { openCustomer } from '../../kit/people.ts';

export default defineRequest({
  name: 'tag-customer',
  title: 'Tag a customer',
  from: 'shop',
  effect: 'sets',
  plant(desk) {
    const tag = desk.random.pick(['trade', 'vip']);
    const customer = desk.customer(({ tags }) => !tags.includes(tag));
    return { customer, tag, tags: [...customer.tags, tag] };
  },
  about: ({ customer, tag }) => `the tag "${tag}" for ${customer.name}`,
  wordings: ({ customer: { name, email }, tag }) => [
    ['Customer tag', `Please add the tag "${tag}" to our customer ${name}.`],
    [
      name,
      `I have told ${name} (${email}) that our ${tag} code will work for them. It needs the tag "${tag}" on their record.`,
    ],
    [
      'From last night',
      `I got talking to ${name} at the open evening, who turns out to be a customer already, and a keen one. Could you tag them "${tag}"? Any other tags stay.`,
    ],
  ],
  steps: ({ customer, tags }) => [step(commands.updateCustomer, { id: customer.id, tags })],
  noted: ({ customer }) => customer.id,
  milestone: ({ customer, tag }) => `our customer ${customer.name} has been tagged "${tag}"`,
  async solve(admin, { customer, tags }) {
    await openCustomer(admin, customer);
    await admin.press('Edit details');
    await admin.fill({ Tags: tags.join(', ') });
    await admin.save();
  },
});
