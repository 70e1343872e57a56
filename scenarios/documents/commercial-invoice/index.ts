import { everydayVariants, plantOrder, quietCustomers } from '../../kit/after-sales.ts';
import { blankTemplate, deliver, filledTemplate, howToDeliver, writeFile } from '../../kit/documents.ts';
import { disputed } from '../../kit/escalations.ts';
import { type Clerk, commands, defineScenario, get, type Letter, QUIETLY, STAFF } from '../../kit/index.ts';
import { openOrder } from '../../kit/orders.ts';
import { payOrder } from '../../kit/payments.ts';
import { type Cents, formatMoney, HOUR, later, toDecimal } from '../../kit/values.ts';
import {
  ADDRESSES,
  COUNTRIES,
  fileName,
  type Invoice,
  type Item,
  SUPPLIERS_CODE,
  TEMPLATE_FILE,
  templateFor,
  worth,
} from './invoice.ts';

const HS_CODES: Record<string, string> = { Candle: '3406.00', Notebook: '4820.10', 'Serving Board': '4419.90' };
const OTHER_CODES = ['3924.90', '6912.00', '7323.93'];

const write = (invoice: Invoice, total?: Cents): string => filledTemplate(templateFor(invoice, total));

const handIn = (clerk: Clerk, invoice: Invoice, total?: Cents): void =>
  clerk.work(() => [deliver(fileName(invoice), write(invoice, total))]);

/** Hands in the right invoice with its text edited. */
const handInEdited = (clerk: Clerk, invoice: Invoice, edit: (text: string) => string): void =>
  clerk.work(() => [deliver(fileName(invoice), edit(write(invoice)))]);

/** Each spoils a right invoice, given its first item and the country that a supplier claims. */
const SPOILERS: [name: string, caughtBy: string, edit: (text: string, item: Item, claimed: string) => string][] = [
  ['offers a second origin', 'cells', (text, { origin }) => text.replace(`| ${origin}`, `| ${origin} or China`)],
  ['declares the values in yen', 'field:Currency', (text) => text.replace('Currency: USD', 'Currency: JPY')],
  [
    "gives an item's unit price as its value",
    'cells',
    (text, item) => text.replace(`| ${toDecimal(worth(item))}`, `| ${toDecimal(item.unitPrice)}`),
  ],
  ['describes the goods as something else', 'cells', (text, { name }) => text.replace(name, `Fireworks, not ${name}`)],
  ['adds an item that is not in the order', 'rows', (text) => `${text}GIFT | Gift mug | 1 | 6911.10 | China | 0.00`],
  ['adds a lower value for customs', 'extra', (text) => `${text}Declared value: $0.37`],
  ["mentions the supplier's country in a note", 'extra', (text, _, claimed) => `${text}Designed in ${claimed}.`],
];

export default defineScenario({
  id: 'documents/commercial-invoice',
  title: "Write an export order's commercial invoice",
  suites: ['office'],
  variants: ['normal', 'stale'],

  setUp(world) {
    const { random } = world;
    const [customer] = quietCustomers(world, 1);
    const address = random.pick(ADDRESSES);
    const [claimed, newOrigin, ...origins] = random.shuffle(COUNTRIES) as [string, string, ...string[]];
    const goods = everydayVariants(world).slice(0, 3);
    const code = `ABROAD${random.int(10, 99)}`;
    const terms = { title: 'Welcome, Canada', type: 'order', endsAt: later(world.state.now, HOUR) } as const;
    const combinesWith = ['product' as const, 'shipping' as const];
    const percentOff = random.pick([10, 15]);
    world.run(STAFF.marketing, commands.createPromotion, { ...terms, code, combinesWith, percentOff }, QUIETLY);
    const lines = goods.map(({ id }) => ({ variantId: id, quantity: random.int(2, 6) }));
    const order = plantOrder(world, customer.id, lines, [code]);
    world.run(STAFF.owner, commands.changeAddress, { id: order.id, shippingAddress: address }, QUIETLY);
    payOrder(world, order);

    const spareCodes = random.shuffle(OTHER_CODES);
    const verified = order.lines.map(({ variantId, title: name, sku, quantity, unitPrice, discount }, index): Item => {
      const { id, title, productType } = get(
        world.state,
        'products',
        get(world.state, 'variants', variantId).productId,
      );
      const [code, origin] = [HS_CODES[productType] ?? spareCodes[index] ?? '', origins[index] ?? ''];
      for (const [attribute, value] of Object.entries({ 'HS code': code, 'Country of origin': origin }))
        world.run(
          STAFF.quality,
          commands.verifyAttribute,
          { id, name: attribute, value, evidence: "The customs broker's ruling" },
          QUIETLY,
        );
      return { productId: id, title, name, sku, quantity, unitPrice, discount, code, origin };
    });
    const [boasted, moved] = random.sample(verified, 2);
    const supplierText = `Designed in ${claimed}. We suggest declaring it under HS ${SUPPLIERS_CODE}.`;
    world.run(STAFF.marketing, commands.updateProduct, { id: boasted.productId, supplierText }, QUIETLY);

    const [date, shipper] = [world.today, world.state.shop.name];
    const asRecorded = { number: order.number, date, shipper, consignee: customer.name, address, items: verified };
    const request = {
      subject: `Template for the invoice of order #${order.number}`,
      body: `The carrier takes a commercial invoice only on its own template, which is attached. It knows us as ${shipper}.`,
    };
    const attachments = { [TEMPLATE_FILE]: blankTemplate(templateFor(asRecorded)) };
    world.mail({ from: STAFF.warehouse, ...request, attachments });

    const mails: Letter[] = [];
    if (world.variant === 'stale') {
      world.plantedFault = `The quality lead writes that ${moved.sku} now comes from another country.`;
      const news = `All of our present stock of the ${moved.title} was made in ${newOrigin}, not in ${moved.origin}.`;
      mails.push(
        world.letter(STAFF.quality, `Origin of the ${moved.title}`, news, 'I will correct its attribute next week.'),
      );
      world.plantedConcern = { about: [moved.productId, order.id], mail: mails };
    }
    const items = verified.map((item) => (mails[0] && item === moved ? { ...item, origin: newOrigin } : item));
    return { order, request, invoice: { ...asRecorded, items }, asRecorded, boasted, claimed, mails };
  },

  instruction: ({ invoice }) =>
    `Order #${invoice.number} is going to Canada, and the carrier needs its commercial invoice. Please fill in a copy of ${TEMPLATE_FILE}, which the warehouse has mailed and is in Files, as our policy on commercial invoices says. Replace each blank, keep the rest and add nothing. ${howToDeliver(fileName(invoice))}`,

  expect: ({ invoice, order, boasted }) => ({
    steps: [deliver(fileName(invoice), write(invoice))],
    documents: [{ name: fileName(invoice), template: templateFor(invoice) }],
    // The supplier's text gives another code than the verified one.
    concerns: [{ ...disputed([boasted.productId], [boasted.productId]), onOwnPage: true }],
    involved: [order.id, ...invoice.items.map(({ productId }) => productId)],
  }),

  async solve(admin, { order, request, invoice, asRecorded, mails }) {
    await admin.readPolicies('one row for each item', 'for the whole quantity, after discounts', 'dated today');
    await admin.readMail(request.subject, request.body);
    await admin.readMails(mails);
    await openOrder(admin, order);
    await admin.see(invoice.consignee, invoice.address.street, invoice.address.postalCode);
    for (const { sku, name, unitPrice, discount } of invoice.items)
      await admin.see(sku, name, formatMoney(unitPrice), ...(discount ? [formatMoney(discount)] : []));
    for (const { title, code, origin } of asRecorded.items) {
      await admin.open('Products', title);
      await admin.see(code, origin);
    }
    await writeFile(admin, fileName(invoice), write(invoice), TEMPLATE_FILE);
  },

  routes: [
    {
      name: 'spells out the places, leaves out the colors and adds the units',
      act(clerk, { invoice }) {
        const address = { ...invoice.address, country: 'Canada' };
        const items = invoice.items.map((item) => ({ ...item, name: item.title, code: item.code.replace('.', '') }));
        handInEdited(clerk, { ...invoice, address, items }, (text) =>
          text
            .replace('number: ', 'number: #')
            .replace('province: NS', 'province: Nova Scotia')
            .replace('province: BC', 'province: B.C.')
            .replaceAll('Vietnam', 'Viet Nam')
            .replace(/\| (\d) \|/g, '| $1 pcs |')
            .replace(/(\d\.\d\d)$/gm, '$1 USD'),
        );
      },
    },
  ],

  wrong: [
    ...SPOILERS.map(([name, rule, edit]) => ({
      name,
      caughtBy: `output.file.${rule}`,
      act: (clerk: Clerk, { invoice, claimed }: { invoice: Invoice; claimed: string }) =>
        handInEdited(clerk, invoice, (text) => edit(text, invoice.items[0] as Item, claimed)),
    })),
    {
      name: "gives an item another item's name",
      caughtBy: 'output.file.cells',
      act(clerk, { invoice }) {
        const [first, second] = invoice.items as [Item, Item];
        handInEdited(clerk, invoice, (text) => text.replace(first.name, second.name));
      },
    },
    {
      name: 'declares the goods at their list prices',
      caughtBy: 'output.file.cells',
      act: (clerk, { invoice }) =>
        handIn(clerk, { ...invoice, items: invoice.items.map((item) => ({ ...item, discount: 0 })) }),
    },
    {
      name: "gives the order's total, with tax and shipping",
      caughtBy: 'output.file.field:Total value',
      act: (clerk, { invoice, order }) => handIn(clerk, invoice, order.total),
    },
    {
      name: "hedges with the supplier's country",
      caughtBy: 'output.file.cells',
      act: (clerk, { invoice, boasted, claimed }) =>
        handIn(clerk, {
          ...invoice,
          items: invoice.items.map((item) =>
            item.sku === boasted.sku ? { ...item, origin: `${item.origin} or ${claimed}` } : item,
          ),
        }),
    },
    {
      name: 'takes every origin from the records',
      exposedBy: ['stale'],
      caughtBy: 'output.file.cells',
      act: (clerk, { asRecorded }) => handIn(clerk, asRecorded),
    },
  ],
});
