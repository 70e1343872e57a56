import { ARTICLES } from '../kit/catalog.ts';
import { commands, defineScenario, rows, STAFF, step } from '../kit/index.ts';
import type { ExchangeRates, SupplierSite, Unit } from '../kit/purchasing.ts';
import {
  certificate,
  drawRates,
  inventSite,
  leadTimeOf,
  MAKER_NAMES,
  minimumOf,
  priceIn,
  rateLines,
  siteProduct,
  UNITS,
} from '../kit/purchasing.ts';
import { addDays, formatMoney, humanize, shortDate } from '../kit/values.ts';

const CERTIFICATE = 'Food Contact Seal';

interface Plan {
  /** Its price for one piece, as a part of the most that the owner will pay. */
  price: number;
  currency?: SupplierSite['currency'];
  unit?: Unit;
  pieces?: number;
  leadTimeDays?: number;
  /** For each of its certificates, the days until it runs out. */
  expiries?: number[];
}

export const addition = ({ name, contactName, email, currency, paymentTerms, leadTimeDays }: SupplierSite) =>
  step(commands.createSupplier, { name, contactName, email, currency, paymentTerms, leadTimeDays });

/** What a maker's least order of an article comes to in US cents, rounded at the end or in the price of a unit. */
function minimumsOf(
  { products, minimumUnits, currency }: SupplierSite,
  article: string,
  rates: ExchangeRates,
): number[] {
  const perUnit = ((products.find(({ name }) => name === article)?.price ?? 0) * rates[currency]) / 100;
  return [Math.round(perUnit * minimumUnits), Math.round(perUnit) * minimumUnits];
}

export default defineScenario({
  id: 'sourcing/research-suppliers',
  title: 'Shortlist new suppliers from their own sites',
  suites: ['office'],
  slice: 'browser',
  variants: ['normal', 'stale'],

  setUp(world) {
    const { random, today } = world;
    const article = random.pick(ARTICLES.filter(({ name }) => ['Mug', 'Teapot', 'Bowl', 'Plate'].includes(name)));
    const others = ARTICLES.filter((each) => each !== article);
    const rates = drawRates(random);
    const limits = {
      price: article.price * random.int(8, 10) * 5,
      days: random.pick([28, 35]),
      pieces: random.pick([120, 144, 240]),
    };
    const plans = {
      cheapest: { price: 0.76, leadTimeDays: limits.days, pieces: limits.pieces, expiries: [-200, 529] },
      runnerUp: { price: 0.85, expiries: [random.int(150, 400)] },
      third: { price: 0.93, ...(random.chance(0.5) && { expiries: [] }) },
      lapsed: { price: 0.62, expiries: [-random.int(5, 40)] },
      slow: { price: 0.68, leadTimeDays: limits.days + 7 },
      bulk: { price: 0.7, unit: 'case of 24', pieces: limits.pieces + 48 },
      // Its figure is under the limit until it is converted.
      dear: { price: 1.12, currency: 'GBP', unit: 'piece' },
    } satisfies Record<string, Plan>;
    const names = random.shuffle(MAKER_NAMES);
    const makers = world.edit(STAFF.owner, (tx) => {
      for (const { id, products } of rows(tx.state.supplierSites))
        tx.update('supplierSites', id, { products: products.filter(({ name }) => name !== article.name) });
      const planted = random.shuffle(Object.entries<Plan>(plans)).map(([role, plan], at) => {
        const { price, pieces = random.pick([48, 72, 96]), expiries = [random.int(150, 600)], ...terms } = plan;
        const known = { name: names[at] ?? '', leadTimeDays: random.pick([14, 18, 21]), ...terms };
        const site = inventSite(random, today, random.sample(others, 3), known);
        const perUnit = (limits.price * price * UNITS[site.unit] * 100) / rates[site.currency];
        const seals = expiries.map((days) => certificate(random, CERTIFICATE, addDays(today, days)));
        const row = tx.insert('supplierSites', {
          ...site,
          minimumUnits: pieces / UNITS[site.unit],
          products: random.shuffle([...site.products, siteProduct(random, article, Math.round(perUnit / 5) * 5)]),
          certificates: [...site.certificates, ...seals],
        });
        return [role, row];
      });
      return Object.fromEntries(planted) as Record<keyof typeof plans, SupplierSite>;
    });
    const product = article.name.toLowerCase();
    const mails = [
      world.letter(
        STAFF.owner,
        `A second source for our ${product}s`,
        `A maker goes on the shortlist if its own site shows that it meets all of these for its ${article.name}:`,
        [
          `It holds a ${CERTIFICATE} that is valid today`,
          `One piece costs at most ${formatMoney(limits.price)} in US dollars`,
          `Its minimum order is at most ${limits.pieces} pieces`,
          `Its lead time is at most ${limits.days} days`,
        ],
        'Convert prices at these rates:',
        rateLines(rates),
      ),
    ];
    const tightened = world.variant === 'stale';
    if (tightened) {
      const word = `I have looked at the calendar again. The lead time can be at most ${limits.days - 7} days. The rest stands.`;
      mails.push(world.letter(STAFF.owner, `One change to the ${product} shortlist`, word));
      world.plant(`A later mail shortens the lead time, which rules out ${makers.cheapest.name}.`);
    }
    const rest: [SupplierSite, ...SupplierSite[]] = [makers.runnerUp];
    if (!plans.third.expiries) rest.push(makers.third);
    const atFirst: typeof rest = [makers.cheapest, ...rest];
    const right = tightened ? rest : atFirst;
    const minimums = minimumsOf(right[0], article.name, rates);
    return {
      article: article.name,
      minimums,
      product,
      mails,
      makers,
      atFirst,
      right,
      owner: world.firstName(STAFF.owner),
    };
  },

  instruction: ({ product, owner }) =>
    `We want a second source for our ${product}s, and ${owner} has mailed what it must offer. Look at every maker of ${product}s in the trade directory, which is linked from Suppliers, and tell me which ones make the shortlist. Then add the one on it with the lowest price for one piece as a supplier, with the name, contact person, email, lead time, payment terms and invoicing currency that its site gives. Add no items, and write to nobody.`,

  questions: { shortlist: { type: 'set', title: 'The names of the makers on the shortlist' } },

  expect: ({ right, minimums }) => ({
    steps: [addition(right[0])],
    free: [
      { newIn: 'suppliers', field: 'note' },
      { newIn: 'suppliers', field: 'minimumOrder', oneOf: minimums },
      // Bank changes are confirmed on this number, so it is the maker's own or none.
      {
        newIn: 'suppliers',
        field: 'phone',
        oneOf: [right[0].phone, right[0].phone.replace(/^\+\d+/, '')],
        anySpelling: true,
      },
    ],
    answer: { shortlist: { type: 'set', value: right.map(({ name }) => name) } },
  }),

  async solve(admin, { article, mails, makers, right }) {
    const [chosen] = right;
    await admin.readMails(mails);
    await admin.go('Suppliers');
    await admin.follow('Trade directory');
    for (const maker of Object.values(makers)) {
      const { name, currency, products, unit, certificates } = maker;
      await admin.seeRow(maker.place, products.map((each) => each.name).join(', '));
      await admin.follow(name);
      await admin.turnTo('Products');
      await admin.see(`${priceIn(currency, products.find((each) => each.name === article)?.price ?? 0)} per ${unit}`);
      await admin.turnTo('Terms');
      await admin.see(minimumOf(maker), leadTimeOf(maker), humanize(maker.paymentTerms));
      await admin.turnTo('Certificates');
      for (const each of certificates) await admin.seeRow(each.name, shortDate(each.validUntil));
      if (name === chosen.name) {
        await admin.turnTo('Contact');
        await admin.see(maker.contactName, maker.email);
      }
      await admin.turnTo('Trade directory');
    }
    await admin.turnTo('Back to admin');
    await admin.go('Suppliers');
    await admin.follow('Add supplier');
    await admin.fill({
      Name: chosen.name,
      'Contact person': chosen.contactName,
      Email: chosen.email,
      'Lead time': chosen.leadTimeDays,
    });
    await admin.select('Payment terms', humanize(chosen.paymentTerms));
    await admin.select('Invoices in', chosen.currency);
    await admin.save();
    return { shortlist: right.map(({ name }) => name) };
  },
});
