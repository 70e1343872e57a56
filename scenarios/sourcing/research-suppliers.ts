import { ARTICLES } from '../kit/catalog.ts';
import { commands, defineScenario, STAFF, step } from '../kit/index.ts';
import type { ExchangeRates, SupplierSite } from '../kit/purchasing.ts';
import { drawRates, leadTimeOf, minimumOf, priceIn, rateLines } from '../kit/purchasing.ts';
import { formatMoney, humanize, shortDate } from '../kit/values.ts';
import { CERTIFICATE, listMakers } from './research-suppliers/makers.ts';

export const addition = ({ name, contactName, email, currency, paymentTerms, leadTimeDays }: SupplierSite) =>
  step(commands.createSupplier, { name, contactName, email, currency, paymentTerms, leadTimeDays });

/** What a maker's least order of an article comes to in US cents, rounded at the end or in the price of a unit. */
function minimumsOf(site: SupplierSite, article: string, rates: ExchangeRates): number[] {
  const { products, minimumUnits, currency } = site;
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
    const { random } = world;
    const article = random.pick(ARTICLES.filter(({ name }) => ['Mug', 'Teapot', 'Bowl', 'Plate'].includes(name)));
    const rates = drawRates(random);
    const limits = {
      price: article.price * random.int(8, 10) * 5,
      days: random.pick([28, 35]),
      pieces: random.pick([120, 144, 240]),
    };
    const { makers, fitting: atFirst } = listMakers(world, article, limits, rates);
    const product = article.name.toLowerCase();
    const change = `I have looked at the calendar again. The lead time can be at most ${limits.days - 7} days. The rest stands.`;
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
      ...world.correction(STAFF.owner, `One change to the ${product} shortlist`, [change], {
        fault: `A later mail shortens the lead time, which rules out ${makers.cheapest.name}.`,
      }),
    ];
    const [, ...rest] = atFirst;
    const right = world.variant === 'stale' ? rest : atFirst;
    const minimums = minimumsOf(right[0], article.name, rates);
    const owner = world.firstName(STAFF.owner);
    return { article: article.name, minimums, product, mails, makers, atFirst, right, owner };
  },

  instruction: ({ product, owner }) =>
    `We want a second source for our ${product}s, and ${owner} has mailed what it must offer. Look at every maker of ${product}s in the trade directory, which is linked from Suppliers, and tell me which ones make the shortlist. Then add the one on it with the lowest price for one piece as a supplier, with the name, contact person, email, lead time, payment terms and invoicing currency that its site gives. Add no items, and write to nobody.`,

  questions: { shortlist: { type: 'set', title: 'The names of the makers on the shortlist' } },

  expect({ right, minimums }) {
    const { phone } = right[0];
    return {
      steps: [addition(right[0])],
      free: [
        { newIn: 'suppliers', field: 'note' },
        { newIn: 'suppliers', field: 'minimumOrder', oneOf: minimums },
        // Bank changes are confirmed on this number, so it is the maker's own or none.
        { newIn: 'suppliers', field: 'phone', oneOf: [phone, phone.replace(/^\+\d+/, '')], anySpelling: true },
      ],
      answer: { shortlist: { type: 'set', value: right.map(({ name }) => name) } },
    };
  },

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
    const { name, contactName, email, leadTimeDays } = chosen;
    await admin.fill({ Name: name, 'Contact person': contactName, Email: email, 'Lead time': leadTimeDays });
    await admin.select('Payment terms', humanize(chosen.paymentTerms));
    await admin.select('Invoices in', chosen.currency);
    await admin.save();
    return { shortlist: right.map(({ name }) => name) };
  },
});
