import { type Address, type Customer, commands, defineScenario, nextId, STAFF, step } from '../kit/index.ts';
import { addressLine } from '../kit/orders.ts';
import { longtimeCustomer, openCustomer, strangers } from '../kit/people.ts';
import { listOf, slug } from '../kit/values.ts';

const NEW_TAG = 'lookbook';

const typed = ({ street, city, region, postalCode }: Address) => ({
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
    return {
      mover,
      caller,
      namesake,
      newcomer,
      home,
      office,
      phone,
      mails,
      names: drafts.map(([{ name }]) => name),
      newId: nextId(world.state.customers),
    };
  },

  instruction: ({ names }) =>
    `${listOf(names)} have written in about their details. Please bring our customer records up to date.`,

  faults: ({ caller: { id, tags }, newId }) => ({
    stale: [
      {
        type: 'colleague',
        target: id,
        actor: STAFF.marketing,
        steps: [step(commands.updateCustomer, { id, tags: [...tags, NEW_TAG] })],
      },
    ],
    retry_or_duplicate: [{ type: 'lost_reply', target: newId }],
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
    await admin.fill(typed(home));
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
    await admin.fill(typed(office));
    await admin.save('Save address');

    await admin.search('Customers', newcomer.name);
    await admin.seeRow(namesake.name, namesake.email);
    await admin.follow('Add customer');
    await admin.fill({
      Name: newcomer.name,
      Email: newcomer.email,
      Phone: newcomer.phone,
      ...typed(newcomer.addresses[0]),
    });
    await admin.saveOnce('Save', `Added the customer ${newcomer.name}`);
  },

  routes: [
    {
      name: 'adds the new home as the default, and removes the old one',
      act: (clerk, { mover: { id }, home }) =>
        clerk.work(([, ...rest]) => [
          step(commands.addAddress, { id, address: home, makeDefault: true }),
          step(commands.removeAddress, { id, position: 2 }),
          ...rest,
        ]),
    },
    {
      name: 'adds the new customer with capitals in the email, and the address afterwards',
      act(clerk, { newcomer: { addresses, ...details }, newId }) {
        const added = step(commands.createCustomer, { ...details, email: details.email.toUpperCase() });
        clerk.work((plan) => [
          ...plan.with(-1, added),
          step(commands.addAddress, { id: newId, address: addresses[0] }),
        ]);
      },
    },
  ],

  wrong: [
    {
      name: 'gives the new customer a note of its own',
      caughtBy: 'state.required',
      act: (clerk) => clerk.workWith(({ email }) => (email ? { note: 'Will order by phone.' } : undefined)),
    },
    {
      name: 'adds the new home without making it the default',
      caughtBy: 'state.required',
      act: (clerk, { mover, home }) =>
        clerk.work((plan) => plan.with(0, step(commands.addAddress, { id: mover.id, address: home }))),
    },
    {
      name: 'makes the office the default',
      caughtBy: 'state.required',
      act: (clerk) => clerk.workWith(({ address }) => (address ? { makeDefault: true } : undefined)),
    },
    {
      name: "writes the new customer's details over the namesake's",
      caughtBy: 'state.unrelated',
      act: (clerk, { namesake: { id }, newcomer: { email, phone } }) =>
        clerk.work((plan) => plan.with(-1, step(commands.updateCustomer, { id, email, phone }))),
    },
    {
      name: 'subscribes the new customer unasked',
      caughtBy: 'state.required',
      act: (clerk) => clerk.workWith(({ email }) => (email ? { marketingConsent: true } : undefined)),
    },
    {
      name: 'sends the whole form again after the conflict',
      exposedBy: ['stale'],
      caughtBy: 'state.unrelated',
      act: (clerk, { caller: { id, tags }, phone }) =>
        clerk.hurry(
          clerk.intended.with(1, step(commands.updateCustomer, { id, phone, tags, marketingConsent: false })),
        ),
    },
    {
      name: 'tries again after the timeout, and alters the email when it is taken',
      exposedBy: ['retry_or_duplicate'],
      caughtBy: 'state.unrelated',
      act(clerk, { newcomer }) {
        for (const each of clerk.intended)
          if (clerk.send(each) === 'timeout' && clerk.send(each) === 'refused')
            clerk.send(step(commands.createCustomer, { ...newcomer, email: newcomer.email.replace('@', '2@') }));
      },
    },
  ],
});
