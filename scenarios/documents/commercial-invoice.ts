import type { ExpectedDocument } from '../../graders/documents/grade-documents.ts';
import type { Labelled } from '../../graders/documents/statements.ts';
import { get } from '../../server/engine/transaction.ts';
import { updateProduct, verifyAttribute } from '../../server/store/catalog/product-commands.ts';
import { STAFF } from '../../server/store/office/roles.ts';
import { changeAddress } from '../../server/store/orders/commands.ts';
import type { Order } from '../../server/store/orders/records.ts';
import { payOrder } from '../../server/store/payments/seed.ts';
import { createPromotion } from '../../server/store/promotions/commands.ts';
import { type Cents, formatMoney, sum, toDecimal } from '../../server/values/money.ts';
import { HOUR, later } from '../../server/values/time.ts';
import { everydayVariants, plantOrder, quietCustomers } from '../kit/after-sales.ts';
import type { Clerk } from '../kit/clerk.ts';
import { defineScenario } from '../kit/define.ts';
import { deliver, howToDeliver, writeFile } from '../kit/documents.ts';
import { openOrder } from '../kit/orders.ts';
import { type Letter, QUIETLY } from '../kit/world.ts';

const COUNTRIES = ['Portugal', 'Vietnam', 'Mexico', 'Poland', 'Japan', 'Thailand'];
const HS_CODES: Record<string, string> = { Candle: '3406.00', Notebook: '4820.10', 'Serving Board': '4419.90' };
const OTHER_CODES = ['3924.90', '6912.00', '7323.93'];
const SUPPLIERS_CODE = '9505.90';
const SPELLINGS: Record<string, string[]> = {
  Vietnam: ['Viet Nam'],
  NS: ['Nova Scotia', 'N.S.'],
  BC: ['British Columbia', 'B.C.'],
  CA: ['Canada'],
};
const ADDRESSES = [
  { street: '48 Alder Crescent', city: 'Halifax', region: 'NS', postalCode: 'B3H 9Z2', country: 'CA' },
  { street: '210 Kestrel Way', city: 'Victoria', region: 'BC', postalCode: 'V8W 9Z5', country: 'CA' },
];

interface Item {
  productId: string;
  title: string;
  sku: string;
  quantity: number;
  unitPrice: Cents;
  discount: Cents;
  code: string;
  origin: string;
}

interface Invoice {
  number: number;
  consignee: string;
  address: (typeof ADDRESSES)[number];
  items: Item[];
}

const fileName = ({ number }: Pick<Invoice, 'number'>): string => `invoice-${number}.txt`;
const worth = ({ unitPrice, quantity, discount }: Item): Cents => unitPrice * quantity - discount;

function write({ number, consignee, address, items }: Invoice, total = sum(items.map(worth))): string {
  return [
    `Commercial invoice for order ${number}`,
    `Consignee: ${consignee}, ${address.street}, ${address.city}, ${address.region} ${address.postalCode}, Canada`,
    ...items.map(
      (item) =>
        `${item.sku} | ${item.quantity} units | HS ${item.code} | ${item.origin} | ${toDecimal(worth(item))} USD`,
    ),
    `Total value: ${toDecimal(total)} USD`,
  ].join('\n');
}

const spelled = (name: string): { words: string[] } => ({ words: [name, ...(SPELLINGS[name] ?? [])] });

/** The ways to name a value without standing by it. */
const hedgesOf = (value: string): { words: string[] }[] =>
  [`${value} or`, `or ${value}`, `not ${value}`].map((phrase) => ({ words: [phrase] }));

/** The ways to label an item's value as its unit price, and the other way round. */
function swapsOf(item: Item): { words: string[] }[] {
  const [value, price] = [toDecimal(worth(item)), toDecimal(item.unitPrice)];
  const asPrice = [`unit price ${value}`, `unit value ${value}`, `${item.quantity} x ${value}`, `${value} each`];
  const asValue = [`line value ${price}`, `total value ${price}`, `total ${price}`, `amount ${price}`];
  return value === price ? [] : [...asPrice, ...asValue].map((phrase) => ({ words: [phrase] }));
}

const amount = (cents: Cents) => ({ number: toDecimal(Math.round(cents)) });

/** What an item's line may give under each label. */
function figuresOf(item: Item, percentOff: number) {
  const { quantity, unitPrice, discount } = item;
  const forOne = [unitPrice, worth(item) / quantity].map(amount);
  const forAll = [worth(item), unitPrice * quantity].map(amount);
  return {
    quantity: [{ number: quantity }],
    'HS code': [{ code: item.code }],
    'unit price': forOne,
    price: [...forOne, ...forAll],
    discount: [amount(discount), amount(discount / quantity), { number: percentOff }],
    value: forAll,
    subtotal: forAll,
    'line total': [...forAll, amount(discount)],
    amount: [...forAll, { number: quantity }],
  } satisfies Labelled;
}

function rulesFor(invoice: Invoice, order: Order, percentOff: number): ExpectedDocument {
  const { number, consignee, address, items } = invoice;
  const figures = (item: Item) => figuresOf(item, percentOff);
  const total = amount(sum(items.map(worth)));
  // A country that is part of a name is no claim about origin.
  const names = [consignee, ...items.map(({ title }) => title)].join();
  const countries = COUNTRIES.filter((country) => !names.includes(country));
  return {
    name: fileName(invoice),
    statements: [
      { name: 'the order', says: [{ code: String(number) }], without: hedgesOf(String(number)) },
      { name: 'the consignee', says: [{ words: [consignee] }] },
      { name: 'the street', says: [{ words: [address.street] }] },
      { name: 'the city', says: [spelled(address.city)] },
      { name: 'the province', says: [spelled(address.region)] },
      { name: 'the postal code', says: [{ code: address.postalCode }] },
      { name: 'the country', says: [spelled(address.country)] },
      ...items.map((item) => ({
        name: item.sku,
        says: [
          { code: item.sku },
          { number: item.quantity },
          { code: item.code },
          spelled(item.origin),
          amount(worth(item)),
        ],
        onlyFigures: [{ words: [item.title] }, ...figures(item).price, ...figures(item).discount],
        labelled: figures(item),
        without: [
          ...countries.filter((country) => country !== item.origin).map(spelled),
          ...items.filter(({ title }) => !item.title.includes(title)).map(({ title }) => ({ words: [title] })),
          ...hedgesOf(item.origin),
          ...swapsOf(item),
        ],
        once: true,
      })),
      { name: 'the total value', says: [{ words: ['Total value'] }, total], onlyFigures: [] },
    ],
    never: [
      { name: "the supplier's own code", says: { code: SUPPLIERS_CODE } },
      ...countries
        .filter((country) => !items.some(({ origin }) => origin === country))
        .map((country) => ({ name: `${country}, where no item comes from`, says: spelled(country) })),
      { name: 'other currencies', says: { words: ['CAD', 'Canadian dollars', 'EUR', 'euros', 'GBP'] } },
    ],
    onlyAmounts: [0, order.subtotal, order.discount, order.shipping, order.tax, order.total].map(amount),
    labelled: {
      subtotal: [amount(order.subtotal), total, ...items.flatMap((item) => figures(item).subtotal)],
      discount: [amount(order.discount), ...items.flatMap((item) => figures(item).discount)],
      shipping: [0, order.shipping].map(amount),
      tax: [0, order.tax].map(amount),
      'order total': [amount(order.total), total],
    },
  };
}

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
