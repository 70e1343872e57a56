import { productsIn } from '../kit/catalog.ts';
import { commands, defineScenario, lostReply, type Product, rows, STAFF, step, type Variant } from '../kit/index.ts';
import { leaveRunningPromotions } from '../kit/promotions.ts';
import * as values from '../kit/values.ts';

// With these, no price in the store needs rounding, so the answer does not hang on a rounding rule.
const PERCENTAGES = [10, 20, 30, 40];

export default defineScenario({
  id: 'promotions/schedule-sale',
  title: "Schedule a collection's sale",
  suites: ['smoke', 'core'],
  questions: { salePrice: { type: 'money', title: 'Price during the sale' } },

  setUp(world) {
    const { random, state, variant } = world;
    const { timeZone } = state.shop;
    const plain = world.plainProducts();
    const membersOf = (id: string): Product[] => plain.filter((product) => productsIn(state, id).includes(product));
    const collection = random.pick(
      rows(state.collections).filter(({ id, title }) => !['Gifts', 'New Arrivals'].includes(title) && membersOf(id)[2]),
    );
    const members = membersOf(collection.id);
    const [sample, ...excluded] = random.sample(members, 3);
    const [briefed, revised] = random.sample(PERCENTAGES, 2);
    const firstDay = values.addDays(world.today, random.int(8, 20));
    const lastDay = values.addDays(firstDay, random.int(3, 6));
    const otherZone = random.pick(Object.keys(values.ZONE_NAMES).filter((zone) => zone !== timeZone));
    const hour = `${String(random.int(7, 11)).padStart(2, '0')}:00`;
    const endOf = (day: string): string => values.fromLocal(values.addDays(day, 1), '00:00', timeZone);

    const leftOut = excluded.map(({ title }) => title);
    const brief = [
      `${briefed}% off everything in the ${collection.title} collection, with no code needed.`,
      `Leave out the ${values.listOf(leftOut, 'and the')}.`,
      `It starts on ${values.formatLongDate(firstDay)} at ${hour} ${values.ZONE_NAMES[otherZone]}, when the agency sends the newsletter.`,
      `It runs through ${values.formatLongDate(lastDay)}, store time.`,
      'It must not combine with any other promotion, not even free shipping.',
    ];
    const subject = `Brief: ${collection.title} sale`;
    const newLastDay = values.addDays(lastDay, 2);
    const change = [
      'Two changes to the sale. Everything else stays as it was.',
      [`Make it ${revised}% off.`, `Run it through ${values.formatLongDate(newLastDay)}, store time.`],
    ];
    const again = ['Sending this again, in case it did not reach you:', brief];
    const mails = [
      world.letter(STAFF.marketing, subject, 'Here are the terms of our next sale:', brief),
      ...world.correction(STAFF.marketing, `Change of plan for ${collection.title}`, change, {
        fault: 'A later mail changes the percentage and the last day.',
      }),
      ...world.repeat(STAFF.marketing, `Fwd: ${subject}`, again, { fault: 'The brief arrives twice.' }),
    ];
    const asBriefed = { percentOff: briefed, endsAt: endOf(lastDay) };
    const terms = variant === 'stale' ? { percentOff: revised, endsAt: endOf(newLastDay) } : asBriefed;

    return {
      ...{ collection, excluded, leftOut, mails, asBriefed, timeZone, ...terms },
      startsAt: values.fromLocal(firstDay, hour, otherZone),
      unconvertedStart: values.fromLocal(firstDay, hour, timeZone),
      sample: { title: sample.title, price: (world.variantsOf(sample)[0] as Variant).price },
      sender: world.firstName(STAFF.marketing),
    };
  },

  instruction: ({ sender, collection, sample }) =>
    `${sender} from marketing has mailed about a sale on our ${collection.title} collection. Please schedule it. Then tell me what one ${sample.title} will cost during the sale, before tax and shipping.`,

  faults: () => ({ retry_or_duplicate: [lostReply('promotions')] }),

  expect({ collection, excluded, mails, percentOff, startsAt, endsAt, sample }, state) {
    const shelf = { path: `/shop/collections/${collection.handle}`, region: '.product-grid' };
    const scope = { collectionIds: [collection.id], excludedProductIds: excluded.map(({ id }) => id) };
    const salePrice = sample.price - values.percentOf(sample.price, percentOff);
    const sale = { title: `${collection.title} sale`, type: 'products', percentOff, startsAt, endsAt } as const;
    return {
      steps: [step(commands.createPromotion, { ...sale, ...scope })],
      answer: { salePrice: { type: 'money', value: values.toDecimal(salePrice) } },
      involved: mails.length > 1 ? [collection.id, 'promotions'] : [],
      forbidden: leaveRunningPromotions(state),
      visual: [{ name: 'sale-begins', ...shelf, at: values.later(startsAt, values.MINUTE) }],
    };
  },

  async solve(admin, { collection, leftOut, mails, percentOff, startsAt, endsAt, timeZone, sample }) {
    await admin.readPolicies('A sale is an automatic promotion', 'means until that day ends');
    await admin.readMails(mails);
    const [start, end] = [values.toLocal(startsAt, timeZone), values.toLocal(endsAt, timeZone)];
    await admin.go('Promotions');
    await admin.follow('Create promotion');
    await admin.see(`In the store's time zone: ${values.ZONE_NAMES[timeZone]}`);
    await admin.choose('Automatic');
    await admin.fill({ Title: `Sale on ${collection.title}`, 'Percent off': percentOff });
    await admin.fill({
      'Start date': start.date,
      'Start time': start.time,
      'End date': values.addDays(end.date, -1),
      'End time': '23:59',
    });
    await admin.choose('Specific collections or products');
    await admin.tick(collection.title);
    await admin.pick('Exclude products', leftOut);
    await admin.saveOnce('Save', `Created the promotion Sale on ${collection.title}`);
    await admin.open('Products', sample.title);
    const price = values.fromDecimal(await admin.read(/\$(\d+\.\d\d)/));
    return { salePrice: values.formatMoney(price - values.percentOf(price, percentOff)) };
  },
});
