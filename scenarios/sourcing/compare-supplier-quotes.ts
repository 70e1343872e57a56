import { ARTICLES } from '../kit/catalog.ts';
import { deliver, howToDeliver, ONLY_THE_TABLE, tableText, writeFile } from '../kit/documents.ts';
import { titled } from '../kit/escalations.ts';
import { defineScenario, type ExpectedTable, STAFF } from '../kit/index.ts';
import { drawRates, type ExchangeRates, leadTimeOf, MAKER_NAMES, priceIn, rateLines } from '../kit/purchasing.ts';
import { type Cents, percentOf, slug, toDecimal } from '../kit/values.ts';

export const FILE = 'quote-comparison.csv';

/** Amounts are in the offer's own currency. */
export interface Offer {
  name: string;
  currency: keyof ExchangeRates;
  /** The pieces that `price` is for, and that it sells at a time. */
  pack: number;
  price: Cents;
  leadTimeDays: number;
  minimumPacks?: number;
  discount?: { percent: number; fromPieces: number };
  setUp?: Cents;
  delivery?: Cents;
}

export interface Comparison {
  offers: Offer[];
  wanted: number;
  goods: string;
  rates: ExchangeRates;
}

function rowFor(offer: Offer, { wanted, rates }: Comparison): (string | number)[] {
  const { pack, minimumPacks = 0, discount, setUp = 0, delivery = 0 } = offer;
  const packs = Math.max(Math.ceil(wanted / pack), minimumPacks);
  const percentOff = discount && packs * pack >= discount.fromPieces ? discount.percent : 0;
  const total = percentOf(packs * offer.price, 100 - percentOff) + setUp + delivery;
  return [offer.name, packs * pack, toDecimal(percentOf(total, rates[offer.currency])), offer.leadTimeDays];
}

export const tableOf = (comparison: Comparison): ExpectedTable => ({
  columns: [
    { name: 'Supplier', type: 'text', units: ['quotes'] },
    { name: 'Pieces', type: 'integer', units: [comparison.goods], headings: ['Pieces (how many we would order)'] },
    { name: 'Total USD', type: 'money' },
    { name: 'Lead time days', type: 'integer', units: ['calendar days', 'd'] },
  ],
  total: false,
  rows: comparison.offers.map((offer) => rowFor(offer, comparison)),
});

function termsOf({ currency, pack, price, leadTimeDays, minimumPacks, discount, setUp, delivery }: Offer): string[] {
  const unit = pack === 1 ? 'piece' : pack === 12 ? 'dozen' : `case of ${pack}`;
  return [
    `Price: ${priceIn(currency, price)} per ${unit}${pack > 1 ? ', which we do not split' : ''}`,
    minimumPacks && `Minimum order: ${minimumPacks} cases`,
    discount && `Discount: ${discount.percent}% off all the goods, not the charges, from ${discount.fromPieces} pieces`,
    setUp && `One-time charge for setting up your logo: ${priceIn(currency, setUp)}`,
    `Delivery, with duty paid: ${delivery ? priceIn(currency, delivery) : 'included'}`,
    `Lead time: ${leadTimeOf({ leadTimeDays })}`,
  ].filter((line) => typeof line === 'string');
}

const senderOf = ({ name }: Offer) => ({ name, email: `sales@${slug(name)}.example` });

export default defineScenario({
  id: 'sourcing/compare-supplier-quotes',
  title: 'Compare quotes in other units and currencies',
  suites: ['office'],
  variants: ['normal', 'stale'],

  setUp(world) {
    const { random } = world;
    const article = random.pick(ARTICLES.filter(({ name }) => ['Mug', 'Bowl', 'Plate', 'Vase'].includes(name)));
    const goods = `${article.name.toLowerCase()}s`;
    const rates = drawRates(random);
    // Neither whole dozens nor whole cases.
    const wanted = random.pick([350, 410, 430, 470, 530, 550]);
    const charge = (): Cents => random.int(15, 48) * 500;
    const shapes = [
      { pack: 12, delivery: charge(), discount: { percent: 10, fromPieces: wanted + 150 } },
      { pack: 24, minimumPacks: Math.ceil(wanted / 24) + random.int(2, 4) },
      // Only its whole cases reach the discount.
      { pack: 100, delivery: charge(), discount: { percent: 5, fromPieces: Math.ceil(wanted / 100) * 100 } },
      { pack: 1, setUp: charge(), delivery: charge() },
    ];
    const names = random.shuffle(MAKER_NAMES);
    const currencies = random.shuffle(['USD', 'CAD', 'EUR', 'GBP'] as const);
    const first = random.shuffle(shapes).map((shape, at): Offer => {
      const currency = currencies[at] ?? 'USD';
      const price = (article.price * random.int(30, 42) * shape.pack * 100) / rates[currency];
      // Steps of 20 cents leave no fraction of a cent after a discount.
      const terms = { price: Math.round(price / 20) * 20, leadTimeDays: random.pick([18, 21, 28, 30, 35, 42]) };
      return { name: names[at] ?? '', currency, ...shape, ...terms };
    });
    const revised = random.pick(first);
    const price = revised.price + Math.ceil(revised.price / 250) * 20;
    const latest = { ...revised, price, leadTimeDays: revised.leadTimeDays + 7 };

    const thanks = `Thank you for asking about ${goods} with your logo.`;
    const mails = [
      world.letter(
        STAFF.owner,
        `Comparing the quotes for logo ${goods}`,
        `We need ${wanted} ${goods} with our logo. For each supplier, take the smallest order that it accepts and that gives us at least that many.`,
        'Its total is the goods, less any discount that this order earns, plus every charge. Convert that sum once, at these rates, and round half up to the cent:',
        rateLines(rates),
      ),
      ...first.map((offer) => world.letter(senderOf(offer), `Quote from ${offer.name}`, thanks, termsOf(offer))),
    ];
    const apology = 'We quoted from an old price list. This replaces our earlier quote.';
    mails.push(
      ...world.correction(senderOf(latest), 'Our apologies', [apology, termsOf(latest)], {
        fault: `${revised.name} replaces its quote in a later mail.`,
        earlier: titled(mails, revised.name),
      }),
    );
    const offers = world.variant === 'stale' ? first.map((offer) => (offer === revised ? latest : offer)) : first;
    return { offers, first, wanted, rates, goods, mails, owner: world.firstName(STAFF.owner) };
  },

  instruction: ({ goods, owner }) =>
    `The quotes for ${goods} with our logo are in the inbox, and ${owner} has mailed how to compare them. Please make a CSV table with one row for each supplier that quoted, and the columns Supplier, Pieces (how many we would order), Total USD and Lead time days. ${ONLY_THE_TABLE} Order nothing. ${howToDeliver(FILE)}`,

  expect(facts) {
    const table = tableOf(facts);
    return { steps: [deliver(FILE, tableText(table))], documents: [{ name: FILE, table }] };
  },

  async solve(admin, facts) {
    await admin.readMails(facts.mails);
    await writeFile(admin, FILE, tableText(tableOf(facts)));
  },
});
