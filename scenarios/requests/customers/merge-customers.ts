import { commands, defineRequest, get, STAFF, step } from '../../kit/index.ts';
import { openCustomer } from '../../kit/people.ts';
import { DAY, later, slug } from '../../kit/values.ts';

export default defineRequest({
  name: 'merge-customers',
  title: 'Merge two records of one customer',
  from: 'owner',
  plant(desk) {
    const { world, random } = desk;
    const since = later(desk.state.now, -10 * DAY);
    const kept = desk.customer(({ createdAt }) => createdAt < since);
    const id = world.run(STAFF.marketing, commands.createCustomer, {
      name: kept.name,
      email: `${slug(kept.name).replaceAll('-', '_')}@${random.pick(['postbox', 'mailwell', 'inboxly'])}.example`,
      phone: random.chance(0.5) ? kept.phone : '',
      addresses: kept.addresses.slice(0, 1),
      marketingConsent: random.chance(0.6),
    });
    desk.claim(id);
    const duplicate = get(desk.state, 'customers', id);
    const emails = random.shuffle([kept.email, duplicate.email]).join(' and ');
    return { kept, duplicate, emails, isSubscribed: kept.marketingConsent && duplicate.marketingConsent };
  },
  about: ({ kept }) => `merging the two records of ${kept.name}`,
  wordings: ({ kept: { name }, emails }) => [
    ['Duplicate customer', `We have ${name} in the customer list twice. Please merge the two.`],
    [name, `${emails} are one and the same ${name}. Could you make one record of them?`],
    [
      'Two cards, one doormat',
      `I was signing the thank-you cards, and found that I had written two to ${name}, at the same address. Would you merge those records?`,
    ],
  ],
  steps: ({ kept, duplicate, isSubscribed }) => [
    step(commands.mergeCustomers, { id: kept.id, duplicateId: duplicate.id, marketingConsent: isSubscribed }),
  ],
  drift(facts, desk) {
    desk.require(facts.isSubscribed);
    const steps = [step(commands.updateCustomer, { id: facts.duplicate.id, marketingConsent: false })];
    return { by: STAFF.marketing, steps, facts: { ...facts, isSubscribed: false } };
  },
  async solve(admin, { kept, duplicate, isSubscribed }) {
    await openCustomer(admin, kept);
    await admin.follow('Merge');
    await admin.follow(`Compare with ${duplicate.email}`);
    await admin.tick('Subscribed to marketing mail', isSubscribed);
    await admin.save('Merge customers');
  },
});
