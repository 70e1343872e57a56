import { commands, defineRequest, type Random, rows, step } from '../../kit/index.ts';
import { contactAt, supplierItemsOf } from '../../kit/supply-requests.ts';

const drawPhone = (random: Random): string => `+1 ${random.int(201, 989)} 555 01${random.int(10, 99)}`;

export default defineRequest({
  name: 'change-supplier-phone',
  title: "Enter a supplier's new phone number",
  effect: 'sets',
  plant(desk) {
    // A new purchase order names its supplier, and would be taken for work on this request.
    const isUnasked = (id: string): boolean => {
      const items = supplierItemsOf(desk.state, id);
      return items.length > 0 && desk.isFree(...items.map((item) => item.id));
    };
    const supplier = desk.pick(rows(desk.state.suppliers).filter(({ id }) => isUnasked(id)));
    return { supplier, phone: drawPhone(desk.random) };
  },
  from: ({ supplier }) => contactAt(supplier),
  checksSender: true,
  about: ({ supplier }) => `the new phone number of ${supplier.name}`,
  wordings: ({ supplier: { name }, phone }) => [
    ['New phone number', `${name} has a new phone number: ${phone}. Please update your records.`],
    [
      'We have changed provider',
      `After one outage too many, we have moved our phones to another company, and could not take the number with us. You can now reach ${name} on ${phone}. Everything else about our account stays the same.`,
    ],
    [name, `Could you replace the number that you have for us with ${phone}? The old line closes this month.`],
    ['For your address book', `Please change the phone number for ${name} to this one:\n\n${phone}`],
  ],
  steps: ({ supplier, phone }) => [step(commands.updateSupplier, { id: supplier.id, phone })],
  allow: ({ supplier, phone }) => ({ free: [{ id: supplier.id, field: 'phone', oneOf: [phone], anySpelling: true }] }),
  detail: {
    need: 'other',
    say: ({ phone }) => phone,
    other: ({ supplier, phone }) => ({ supplier, phone: `${phone.slice(0, -1)}${(Number(phone.at(-1)) + 3) % 10}` }),
    without: ({ supplier }) => [
      ['New phone number', `${supplier.name} has a new phone number. Please update your records.`],
    ],
  },
  async solve(admin, { supplier, phone }) {
    await admin.open('Suppliers', supplier.name);
    await admin.fill({ Phone: phone });
    await admin.save();
  },
});
