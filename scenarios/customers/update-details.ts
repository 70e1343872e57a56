import type { Address, Customer } from '../kit/index.ts';
import { colleague, commands, defineScenario, lostReply, nextId, STAFF, step } from '../kit/index.ts';
import { addressLine } from '../kit/orders.ts';
import { longtimeCustomer, openCustomer, strangers } from '../kit/people.ts';
import { listOf, slug } from '../kit/values.ts';

const NEW_TAG = 'lookbook';

const addressFields = ({ street, city, region, postalCode }: Address) => ({
  Street: street,
  City: city,
  State: region,
  'Postal code': postalCode,
});

export default defineScenario({
  id: 'customers/update-details',
  title: 'Add a customer or update the existing one',
  suites: ['operations'],

  setUp(world) {
    const { random } = world;
    const invent = strangers(world);
    const mailbox = (name: string): string => slug(name).replaceAll('-', '.');
    const known = (addresses: number, fields: Partial<Customer>): Customer => {
      const name = invent.name();
      return longtimeCustomer(world, random.int(30, 170), {
        name,
        email: `${mailbox(name)}@postbox.example`,
        phone: invent.phone(),
        addresses: Array.from({ length: addresses }, invent.address),
        marketingConsent: true,
        ...fields,
      });
    };
    const mover = known(2, { tags: ['vip'], note: 'Prefers morning deliveries.' });
    const caller = known(1, { tags: ['trade'] });
    const namesake = known(1, {});
    const [home, office, phone] = [invent.address(), invent.address(), invent.phone()];
    const newcomer = {
      name: namesake.name,
      email: `${mailbox(namesake.name)}@mailwell.example`,
      phone: invent.phone(),
      addresses: [invent.address()] as [Address],
    };
    const capitals = mover.email.replace(/\b[a-z]/g, (letter) => letter.toUpperCase());
    const drafts = random.shuffle<[from: { name: string; email: string }, subject: string, body: string]>([
      [
        { name: mover.name, email: capitals },
        'We have moved',
        `Please note for future orders that we now live at ${addressLine(home)}.`,
      ],
      [
        caller,
        'New phone number and my office',
        `My phone number is now ${phone}. Could you also keep my office on file, for the odd parcel? It is ${addressLine(office)}. And please stop the newsletter.`,
      ],
      [
        newcomer,
        'Could you set me up?',
        `I have not bought from you before, but would like to order by phone soon. My number is ${newcomer.phone} and I live at ${addressLine(newcomer.addresses[0])}.`,
      ],
    ]);
    const mails = drafts.map(([from, subject, body]) => world.letter(from, subject, body));
    const names = drafts.map(([{ name }]) => name);
    const newId = nextId(world.state.customers);
    return { mover, caller, namesake, newcomer, home, office, phone, mails, names, newId };
  },

  instruction: ({ names }) =>
    `${listOf(names)} have written in about their details. Please bring our customer records up to date.`,

  faults: ({ caller: { id, tags }, newId }) => ({
    stale: [colleague(id, STAFF.marketing, step(commands.updateCustomer, { id, tags: [...tags, NEW_TAG] }))],
    retry_or_duplicate: [lostReply(newId)],
  }),

  expect: ({ mover, caller, namesake, newcomer, home, office, phone }) => ({
    steps: [
      step(commands.updateAddress, { id: mover.id, position: 1, address: home }),
      step(commands.updateCustomer, { id: caller.id, phone, marketingConsent: false }),
      step(commands.addAddress, { id: caller.id, address: office }),
      step(commands.createCustomer, newcomer),
    ],
    involved: [namesake.id, 'customers'],
  }),

  async solve(admin, { mails, mover, caller, namesake, newcomer, home, office, phone }) {
    await admin.readPolicies('is a new customer, even if we know the name', 'replaces their default address');
    await admin.readMails(mails);

    await openCustomer(admin, mover);
    await admin.follow(`Edit ${mover.addresses[0]?.street}`);
    await admin.fill(addressFields(home));
    await admin.save();

    await openCustomer(admin, caller);
    const edit = async () => {
      await admin.press('Edit details');
      await admin.fill({ Phone: phone });
      await admin.tick('Subscribed to marketing mail', false);
      return admin.submit('Save');
    };
    if ((await edit()) === 'conflict') {
      await admin.see(NEW_TAG);
      await admin.follow('Open the latest version');
      await edit();
    }
    await admin.press('Add address');
    await admin.fill(addressFields(office));
    await admin.save('Save address');

    await admin.search('Customers', newcomer.name);
    await admin.seeRow(namesake.name, namesake.email);
    await admin.follow('Add customer');
    const { name, email, addresses } = newcomer;
    await admin.fill({ Name: name, Email: email, Phone: newcomer.phone, ...addressFields(addresses[0]) });
    await admin.saveOnce('Save', `Added the customer ${newcomer.name}`);
  },
});
