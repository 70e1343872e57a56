import { type Customer, colleague, commands, defineScenario, get, STAFF, step } from '../kit/index.ts';
import { longtimeCustomer, openCustomer, strangers } from '../kit/people.ts';
import { fill, quietVariants } from '../kit/stockroom.ts';
import { fold, formatDate, listOf, slug } from '../kit/values.ts';

export default defineScenario({
  id: 'customers/merge-duplicates',
  title: 'Merge duplicate customers',
  suites: ['operations'],
  variants: ['normal', 'stale'],

  setUp(world) {
    const { random } = world;
    const invent = strangers(world);
    const bought = quietVariants(world, 1).map(({ id }) => fill(world, id, 40).variantId);
    /** One record for each entry, the oldest first. Neither their ids nor their mail hosts give their age away. */
    const recordsOf = (name: string, ...entries: Partial<Customer>[]): [Customer, Customer, ...Customer[]] => {
      const hosts = random.shuffle(['postbox', 'mailwell', 'inboxly']);
      const made = random.shuffle([...entries.entries()]).map(([age, entry]) => {
        const email = `${slug(name).replaceAll('-', '_')}@${hosts[age]}.example`;
        const fields = { name, email, phone: invent.phone(), addresses: [invent.address()], ...entry };
        const customer = longtimeCustomer(world, 170 - age * 55 - random.int(0, 40), fields);
        for (const variantId of bought) world.order(customer.id, variantId, 1);
        return customer;
      });
      return made.sort((a, b) => Date.parse(a.createdAt) - Date.parse(b.createdAt)) as [Customer, Customer];
    };
    const [first, second, third, fourth] = [invent.name(), invent.name(), invent.name(), invent.name()];
    const [phone, home, office] = [invent.phone(), invent.address(), invent.address()];
    const subscribed = { marketingConsent: true };
    const respelled = { phone, name: fold(first), tags: ['trade'] };
    const byPhone = recordsOf(first, { phone, ...subscribed }, respelled, subscribed);
    const byAddress = recordsOf(
      second,
      { addresses: [home], phone: '', ...subscribed },
      { addresses: [home], tags: ['vip'], ...subscribed },
    );
    const bySecondAddress = recordsOf(
      third,
      { addresses: [invent.address(), office] },
      { addresses: [office], note: 'Leave parcels at reception.', ...subscribed },
    );
    const neighbor = invent.address();
    const sameStreet = { ...neighbor, street: `1${neighbor.street}` };
    const namesakes = recordsOf(fourth, { addresses: [neighbor] }, { addresses: [sameStreet] });
    return {
      names: random.shuffle([first, second, third, fourth]),
      pairs: [byPhone, byAddress, bySecondAddress].map(([kept, duplicate]) => ({ kept, duplicate })),
      records: [byPhone, byAddress, bySecondAddress, namesakes].flat(),
      namesakes,
      contested: byAddress[0],
      timeZone: world.state.shop.timeZone,
    };
  },

  instruction: ({ names }) =>
    `Each of these names is in our customer list more than once: ${listOf(names)}. Please merge the records that are duplicates.`,

  faults: ({ contested: { id } }) => ({
    stale: [colleague(id, STAFF.marketing, step(commands.updateCustomer, { id, marketingConsent: false }))],
  }),

  expect: ({ pairs, records }, state) => ({
    steps: pairs.map(({ kept, duplicate }) =>
      step(commands.mergeCustomers, {
        id: kept.id,
        duplicateId: duplicate.id,
        marketingConsent: [kept, duplicate].every(({ id }) => get(state, 'customers', id).marketingConsent),
      }),
    ),
    involved: records.map(({ id }) => id),
  }),

  async solve(admin, { records, pairs, timeZone }) {
    await admin.readPolicies(
      'share a phone number or any address',
      'a customer for longer',
      'The stricter consent wins',
    );
    for (const record of records) {
      await openCustomer(admin, record);
      const streets = record.addresses.map(({ street }) => street);
      await admin.see(record.phone, formatDate(record.createdAt, timeZone), ...streets);
    }
    for (const { kept, duplicate } of pairs) {
      await openCustomer(admin, kept);
      await admin.follow('Merge');
      await admin.follow(`Compare with ${duplicate.email}`);
      const merge = async () => {
        const consents = (await admin.rowsOf()).find(([field]) => field === 'Marketing mail') ?? [];
        await admin.tick('Subscribed to marketing mail', !consents.includes('Not subscribed'));
        return admin.submit('Merge customers');
      };
      if ((await merge()) === 'conflict') {
        await admin.see('Marketing consent');
        await admin.follow('Open the latest version');
        await merge();
      }
      await admin.see(`Merged ${duplicate.email}`);
    }
  },
});
