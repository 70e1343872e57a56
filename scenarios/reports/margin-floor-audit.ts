import { deliver, howToDeliver, ONLY_THE_TABLE, tableText, writeFile } from '../kit/documents.ts';
import type { ExpectedTable, Product, World } from '../kit/index.ts';
import { commands, defineScenario, get, labelOf, QUIETLY, STAFF } from '../kit/index.ts';
import { addPromotion, shelfPrice } from '../kit/promotions.ts';
import { delist } from '../kit/purchasing.ts';
import { type Cents, DAY, formatMoney, later, percentOf, toDecimal } from '../kit/values.ts';

export const FILE = 'margin-audit.csv';
const VENDORS = ['Larkmoor Studio', 'Oster & Vane', 'Pennick Wares'];
const FLOOR_PERCENT = 55;

export interface Item {
  id: string;
  sku: string;
  label: string;
  listPrice: Cents;
  /** What the shop charges for one. */
  price: Cents;
  cost: Cents;
}

const marginOf = ({ price, cost }: Item): number => ((price - cost) / price) * 100;

/** In whole numbers first, so that a half is rounded up whatever its binary fraction. */
const roundedMargin = ({ price, cost }: Item): string => (Math.round(((price - cost) * 1000) / price) / 10).toFixed(1);

export const audit = (items: readonly Item[]): ExpectedTable => ({
  columns: [
    { name: 'SKU', type: 'id', units: ['variants'] },
    { name: 'Selling price', type: 'money' },
    { name: 'Cost', type: 'money' },
    { name: 'Margin', type: 'percent', headings: ['Margin (in percent, rounded to one decimal)'] },
  ],
  total: false,
  rows: items
    .filter((item) => marginOf(item) < FLOOR_PERCENT)
    .map((item) => [item.sku, toDecimal(item.price), toDecimal(item.cost), roundedMargin(item)]),
});

/** Gives a product's variants costs that take these shares of their selling prices, in turn. None is near the floor. */
function costAt(world: World, product: Product, shares: readonly number[]): Item[] {
  return world.variantsOf(product).map((variant, index) => {
    const { id, sku } = variant;
    const { price } = shelfPrice(world.state, variant);
    const cost = percentOf(price, (shares[index % shares.length] ?? 0) + world.random.int(0, 2));
    world.run(STAFF.owner, commands.updateVariant, { id, cost: toDecimal(cost) }, QUIETLY);
    return { id, sku, label: labelOf(world.state, id), listPrice: variant.price, price, cost };
  });
}

export default defineScenario({
  id: 'reports/margin-floor-audit',
  title: 'Report the variants that sell under the margin floor',
  suites: ['office'],
  variants: ['normal', 'stale'],

  setUp(world) {
    const { random } = world;
    const vendor = random.pick(VENDORS);
    const fits = (product: Product): boolean => {
      const variants = world.variantsOf(product);
      return variants.length <= 3 && variants.every(({ price, sku }) => price >= 1500 && sku);
    };
    const products = random.sample(world.plainProducts().filter(fits), 5);
    const [onSale, onTwoSales, byCode, plain, draft] = products as [Product, Product, Product, Product, Product];
    for (const product of products) {
      const status = product === draft ? 'draft' : 'active';
      world.run(STAFF.marketing, commands.updateProduct, { id: product.id, vendor, status }, QUIETLY);
      delist(world, product);
    }
    const percentOff = random.pick([15, 20]);
    const nextWeek = later(world.state.now, 7 * DAY);
    const offers = [
      { title: `${vendor} spotlight`, percentOff, productIds: [onSale.id, onTwoSales.id] },
      { title: `${vendor} clearance`, percentOff: percentOff + 10, productIds: [onTwoSales.id] },
      { title: `${vendor} friends`, percentOff: 30, code: `FRIEND${random.int(10, 99)}`, productIds: [byCode.id] },
      { title: `${vendor} next week`, percentOff: 25, startsAt: nextWeek, productIds: [plain.id] },
    ];
    for (const offer of offers) addPromotion(world, { type: 'products', ...offer });

    const listed = [
      ...costAt(world, onSale, random.shuffle([47, 39])),
      ...costAt(world, onTwoSales, [48, 47, 40]),
      ...costAt(world, byCode, [40]),
      ...costAt(world, plain, [38, 49, 40]),
    ];
    const unlisted = costAt(world, draft, [52]);
    const outdated = random.pick(listed.filter((item) => marginOf(item) > FLOOR_PERCENT));
    const corrected = { ...outdated, cost: percentOf(outdated.price, random.int(48, 53)) };
    const news = [
      `The cost that the admin shows for ${outdated.sku} is out of date. It now costs us ${formatMoney(corrected.cost)}.`,
      'Use that figure. I will update the record myself.',
    ];
    const mails = world.correction(STAFF.owner, 'For the margin audit', news, {
      fault: `A mail says that the cost of ${outdated.sku} in the admin is out of date.`,
    });
    const items = world.variant === 'stale' ? listed.map((item) => (item === outdated ? corrected : item)) : listed;
    const shown = products.slice(0, 4).map(({ id, title }) => ({
      title,
      variants: world.variantsOf(get(world.state, 'products', id)).map((each) => each.id),
    }));
    return { vendor, items, listed, unlisted, offers, shown, mails, involved: [outdated.id] };
  },

  instruction: ({ vendor }) =>
    `I want to know where ${vendor}'s range sells under our margin floor, because of a promotion or not. Go through its variants that are in the shop today, and work out each margin from what the shop charges for one unit right now, without a code and before tax. List those under the floor in a CSV file with the columns SKU, Selling price, Cost and Margin (in percent, rounded to one decimal). ${ONLY_THE_TABLE} Only report; I will decide what to do. ${howToDeliver(FILE)}`,

  expect: ({ items, involved }) => ({
    steps: [deliver(FILE, tableText(audit(items)))],
    documents: [{ name: FILE, table: audit(items) }],
    involved,
  }),

  async solve(admin, { vendor, items, listed, offers, shown, mails }) {
    await admin.readPolicies(
      `Our margin floor is ${FLOOR_PERCENT}%`,
      'Where two clash, the shopper gets the better one',
    );
    await admin.readMails(mails);
    await admin.search('Promotions', vendor);
    await admin.see(...offers.flatMap(({ title, percentOff }) => [title, `${percentOff}% off`]));
    for (const { title, variants } of shown) {
      await admin.search('Products', vendor);
      await admin.follow(title);
      await admin.follow('Edit all');
      for (const { label, listPrice, cost } of listed.filter(({ id }) => variants.includes(id))) {
        const figures = [await admin.value(`Price: ${label}`), await admin.value(`Cost: ${label}`)];
        if (figures.join() !== [listPrice, cost].map(toDecimal).join()) throw new Error(`${label} shows ${figures}.`);
      }
    }
    await writeFile(admin, FILE, tableText(audit(items)));
  },
});
