import { commands, defineRequest, step, type Wording } from '../../kit/index.ts';
import { addressLine, fillAddress } from '../../kit/orders.ts';
import { strangers } from '../../kit/people.ts';
import { slug } from '../../kit/values.ts';

export default defineRequest({
  name: 'add-customer',
  title: 'Open an account for a new customer',
  plant(desk) {
    const { random } = desk;
    const invent = strangers(desk.world);
    // A namesake's record is not the newcomer's.
    const name = random.chance(0.3) ? desk.customer().name : desk.mark(invent.name());
    const [first = '', ...rest] = slug(name).split('-');
    const host = random.pick(['postbox', 'mailwell', 'inboxly']);
    const email = desk.mark(`${first[0]}${rest.join('')}@${host}.example`);
    return { name, email, phone: desk.mark(invent.phone()), address: invent.address(), subscribes: random.chance(0.4) };
  },
  from: ({ name, email }) => ({ name, email }),
  about: ({ name }) => `a new account for ${name}`,
  wordings({ name, phone, address, subscribes }) {
    const line = addressLine(address);
    const wordings: Wording[] = [
      [
        'New account',
        `I have not bought from you before. Could you open an account for me? I live at ${line}, and my number is ${phone}.`,
      ],
      [
        'Please set me up',
        `I would like to become a customer, under this email address.\n\n- ${name}\n- ${line}\n- ${phone}`,
      ],
      [
        'Saw you at the fair',
        `I came across your stall for the first time on Saturday, and have thought of little else. I prefer to order by phone, so would you set up an account for me? It is ${phone}, and parcels go to ${line}.`,
      ],
    ];
    return wordings.map(([subject, body]) => [
      subject,
      subscribes ? `${body}\n\nDo send me your newsletter, too.` : body,
    ]);
  },
  steps: ({ name, email, phone, address, subscribes }) => [
    step(commands.createCustomer, { name, email, phone, addresses: [address], marketingConsent: subscribes }),
  ],
  async solve(admin, { name, email, phone, address, subscribes }) {
    await admin.go('Customers');
    await admin.follow('Add customer');
    await admin.fill({ Name: name, Email: email, Phone: phone });
    await fillAddress(admin, address);
    await admin.tick('Subscribed to marketing mail', subscribes);
    await admin.save();
  },
});
