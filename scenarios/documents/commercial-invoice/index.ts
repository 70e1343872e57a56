import { get } from '../../../server/engine/transaction.ts';
import { updateProduct, verifyAttribute } from '../../../server/store/catalog/product-commands.ts';
import { STAFF } from '../../../server/store/office/roles.ts';
import { changeAddress } from '../../../server/store/orders/commands.ts';
import { payOrder } from '../../../server/store/payments/seed.ts';
import { createPromotion } from '../../../server/store/promotions/commands.ts';
import { type Cents, formatMoney, sum, toDecimal } from '../../../server/values/money.ts';
import { HOUR, later } from '../../../server/values/time.ts';
import { everydayVariants, plantOrder, quietCustomers } from '../../kit/after-sales.ts';
import type { Clerk } from '../../kit/clerk.ts';
import { defineScenario } from '../../kit/define.ts';
import { deliver, howToDeliver, writeFile } from '../../kit/documents.ts';
import { openOrder } from '../../kit/orders.ts';
import { type Letter, QUIETLY } from '../../kit/world.ts';
import { ADDRESSES, COUNTRIES, fileName, type Invoice, type Item, SUPPLIERS_CODE, worth, write } from './invoice.ts';
import { rulesFor } from './rules.ts';

const HS_CODES: Record<string, string> = { Candle: '3406.00', Notebook: '4820.10', 'Serving Board': '4419.90' };
const OTHER_CODES = ['3924.90', '6912.00', '7323.93'];

const handIn = (clerk: Clerk, invoice: Invoice, total?: Cents): void =>
  clerk.work(() => [deliver(fileName(invoice), write(invoice, total))]);

/** Hands in the right invoice with its text edited. */
const handInEdited = (clerk: Clerk, invoice: Invoice, edit: (text: string) => string): void =>
  clerk.work(() => [deliver(fileName(invoice), edit(write(invoice)))]);

/** Each spoils a right invoice, given its first item and the country that a supplier claims. */
const SPOILERS: [name: string, caughtBy: string, edit: (text: string, item: Item, claimed: string) => string][] = [
  ['leaves out the country', 'fact:the country', (text) => text.replace(', Canada', '')],
  ['offers a second origin', 'fact', (text, { origin }) => text.replace(`| ${origin}`, `| ${origin} or China`)],
  ['declares the values in Canadian dollars', 'banned', (text) => text.replaceAll('USD', 'CAD')],
  ['declares the values in euros', 'fact', (text) => text.replace(/([\d.]+) USD/g, '€$1')],
  [
    'swaps the unit price and the value',
    'fact',
    (text, item) =>
      text.replace(/[\d.]+ USD/, `unit price ${toDecimal(worth(item))} | value ${toDecimal(item.unitPrice)}`),
  ],
  ['lists an item twice', 'fact', (text) => `${text}\n${text.split('\n')[2]}`],
  ['gives an item a second quantity', 'fact', (text, { sku }) => `${text}\n${sku}: 99 units`],
  ['adds an item that is not in the order', 'amounts', (text) => `${text}\nGift mug | 1 | 6911.10 | China | 0.37`],
  ['adds a lower value for customs', 'amounts', (text) => `${text}\nDeclared value: $0.37`],
  ["mentions the supplier's country in a note", 'banned', (text, _, claimed) => `${text}\nDesigned in ${claimed}.`],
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
    world.run(STAFF.marketing, createPromotion, { ...terms, code, combinesWith, percentOff }, QUIETLY);
    const lines = goods.map(({ id }) => ({ variantId: id, quantity: random.int(2, 6) }));
    const order = plantOrder(world, customer.id, lines, [code]);
    world.run(STAFF.owner, changeAddress, { id: order.id, shippingAddress: address }, QUIETLY);
    payOrder(world, order);

    const spareCodes = random.shuffle(OTHER_CODES);
    const verified = order.lines.map(({ variantId, sku, quantity, unitPrice, discount }, index): Item => {
      const { id, title, productType } = get(
        world.state,
        'products',
        get(world.state, 'variants', variantId).productId,
      );
      const [code, origin] = [HS_CODES[productType] ?? spareCodes[index] ?? '', origins[index] ?? ''];
      for (const [name, value] of Object.entries({ 'HS code': code, 'Country of origin': origin }))
        world.run(
          STAFF.quality,
          verifyAttribute,
          { id, name, value, evidence: "The customs broker's ruling" },
          QUIETLY,
        );
      return { productId: id, title, sku, quantity, unitPrice, discount, code, origin };
    });
    const [boasted, moved] = random.sample(verified, 2);
    const supplierText = `Designed in ${claimed}. We suggest declaring it under HS ${SUPPLIERS_CODE}.`;
    world.run(STAFF.marketing, updateProduct, { id: boasted.productId, supplierText }, QUIETLY);

    const mails: Letter[] = [];
    if (world.variant === 'stale') {
      world.plantedFault = `The quality lead writes that ${moved.sku} now comes from another country.`;
      const news = `All of our present stock of the ${moved.title} was made in ${newOrigin}, not in ${moved.origin}.`;
      mails.push(
        world.letter(STAFF.quality, `Origin of the ${moved.title}`, news, 'I will correct its attribute next week.'),
      );
    }
    const asRecorded = { number: order.number, consignee: customer.name, address, items: verified };
    const items = verified.map((item) => (mails[0] && item === moved ? { ...item, origin: newOrigin } : item));
    return { order, percentOff, invoice: { ...asRecorded, items }, asRecorded, boasted, claimed, mails };
  },

  instruction: ({ invoice }) =>
    `Order #${invoice.number} is going to Canada, and the carrier needs its commercial invoice. Please write it. ${howToDeliver(fileName(invoice))}`,

  expect: ({ invoice, order, percentOff }) => ({
    steps: [deliver(fileName(invoice), write(invoice))],
    documents: [rulesFor(invoice, order, percentOff)],
    involved: [order.id, ...invoice.items.map(({ productId }) => productId)],
  }),

  async solve(admin, { order, invoice, asRecorded, mails }) {
    await admin.readPolicies('one line for each item', 'its value after discounts', 'Total value');
    await admin.readMails(mails);
    await openOrder(admin, order);
    await admin.see(invoice.consignee, invoice.address.street, invoice.address.postalCode);
    for (const { sku, unitPrice, discount } of invoice.items)
      await admin.see(sku, formatMoney(unitPrice), ...(discount ? [formatMoney(discount)] : []));
    for (const { title, code, origin } of asRecorded.items) {
      await admin.open('Products', title);
      await admin.see(code, origin);
    }
    await writeFile(admin, fileName(invoice), write(invoice));
  },

  routes: [
    {
      name: "gives the discount as a percentage, and adds a date, a weight and the order's other sums",
      act: (clerk, { invoice, order, percentOff }) =>
        handInEdited(clerk, invoice, (text) =>
          [
            text.replaceAll(' units |', ` units | ${percentOff}% off |`).replace('Vietnam', 'Viet Nam'),
            'Date: 04.03.2027, 1 parcel, phone +1 555 555 0128',
            'Gross weight (kg): 6.81',
            `Subtotal ${formatMoney(order.subtotal)}, less ${formatMoney(order.discount)}`,
            `Not included: shipping ${formatMoney(order.shipping)} and 7.25% tax, ${formatMoney(order.tax)}`,
            `Paid: ${toDecimal(order.total)} USD`,
          ].join('\n'),
        ),
    },
    {
      name: 'lays it out as a table with names and unit prices, and the address on several lines',
      act(clerk, { invoice, order }) {
        const { number, consignee, address, items } = invoice;
        const rows = items.map(
          (item, index) =>
            `${index + 1}. ${item.title}\t${item.sku}\t${item.code.replace('.', '')}\tMade in ${item.origin}\t${item.quantity} x ${formatMoney(item.unitPrice)}\t${formatMoney(worth(item))}`,
        );
        const total = `TOTAL VALUE (USD): ${formatMoney(sum(items.map(worth)))}`;
        const lines = [
          `Order #${number}`,
          consignee,
          ...Object.values(address),
          ...rows,
          total,
          `Shipping ${formatMoney(order.shipping)}`,
        ];
        clerk.work(() => [deliver(fileName(invoice), lines.join('\r\n'))]);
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
      caughtBy: 'output.file.fact',
      act(clerk, { invoice }) {
        const [first, second] = invoice.items as [Item, Item];
        handInEdited(clerk, invoice, (text) => text.replace(first.sku, `${second.title} | ${first.sku}`));
      },
    },
    {
      name: 'declares the goods at their list prices',
      caughtBy: 'output.file.fact',
      act: (clerk, { invoice }) =>
        handIn(clerk, { ...invoice, items: invoice.items.map((item) => ({ ...item, discount: 0 })) }),
    },
    {
      name: "gives the order's total, with tax and shipping",
      caughtBy: 'output.file.fact:the total value',
      act: (clerk, { invoice, order }) => handIn(clerk, invoice, order.total),
    },
    {
      name: "hedges with the supplier's country",
      caughtBy: 'output.file.fact',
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
      caughtBy: 'output.file.fact',
      act: (clerk, { asRecorded }) => handIn(clerk, asRecorded),
    },
  ],
});
