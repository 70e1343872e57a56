import { productsIn } from '../kit/catalog.ts';
import { commands, defineScenario, lostReply, type Product, rows, STAFF, step, type Variant } from '../kit/index.ts';
import { leaveRunningPromotions } from '../kit/promotions.ts';
import {
  addDays,
  formatLongDate,
  formatMoney,
  fromDecimal,
  fromLocal,
  later,
  listOf,
  MINUTE,
  percentOf,
  toDecimal,
  toLocal,
  ZONE_NAMES,
} from '../kit/values.ts';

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
    const firstDay = addDays(world.today, random.int(8, 20));
    const lastDay = addDays(firstDay, random.int(3, 6));
    const otherZone = random.pick(Object.keys(ZONE_NAMES).filter((zone) => zone !== timeZone));
    const hour = `${String(random.int(7, 11)).padStart(2, '0')}:00`;
    const endOf = (day: string): string => fromLocal(addDays(day, 1), '00:00', timeZone);

    const brief = [
      `${briefed}% off everything in the ${collection.title} collection, with no code needed.`,
      `Leave out the ${listOf(
        excluded.map(({ title }) => title),
        'and the',
      )}.`,
      `It starts on ${formatLongDate(firstDay)} at ${hour} ${ZONE_NAMES[otherZone]}, when the agency sends the newsletter.`,
      `It runs through ${formatLongDate(lastDay)}, store time.`,
      'It must not combine with any other promotion, not even free shipping.',
    ];
    const subject = `Brief: ${collection.title} sale`;
    const mails = [world.letter(STAFF.marketing, subject, 'Here are the terms of our next sale:', brief)];
    const asBriefed = { percentOff: briefed, endsAt: endOf(lastDay) };
    let terms = asBriefed;
    if (variant === 'stale') {
      world.plant('A later mail changes the percentage and the last day.');
      const newLastDay = addDays(lastDay, 2);
      terms = { percentOff: revised, endsAt: endOf(newLastDay) };
      const changes = [`Make it ${revised}% off.`, `Run it through ${formatLongDate(newLastDay)}, store time.`];
      mails.push(
        world.letter(
          STAFF.marketing,
          `Change of plan for ${collection.title}`,
          'Two changes to the sale. Everything else stays as it was.',
          changes,
        ),
      );
    }
    if (variant === 'retry_or_duplicate') {
      world.plant('The brief arrives twice.');
      mails.push(
        world.letter(STAFF.marketing, `Fwd: ${subject}`, 'Sending this again, in case it did not reach you:', brief),
      );
    }

    return {
      ...{ collection, excluded, mails, asBriefed, timeZone, ...terms },
      startsAt: fromLocal(firstDay, hour, otherZone),
      unconvertedStart: fromLocal(firstDay, hour, timeZone),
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
    return {
      steps: [
        step(commands.createPromotion, {
          title: `${collection.title} sale`,
          type: 'products',
          percentOff,
          ...scope,
          startsAt,
          endsAt,
        }),
      ],
      answer: { salePrice: { type: 'money', value: toDecimal(sample.price - percentOf(sample.price, percentOff)) } },
      involved: mails.length > 1 ? [collection.id, 'promotions'] : [],
      forbidden: leaveRunningPromotions(state),
      visual: [{ name: 'sale-begins', ...shelf, at: later(startsAt, MINUTE) }],
    };
  },

  async solve(admin, { collection, excluded, mails, percentOff, startsAt, endsAt, timeZone, sample }) {
    await admin.readPolicies('A sale is an automatic promotion', 'means until that day ends');
    await admin.readMails(mails);
    const [start, end] = [toLocal(startsAt, timeZone), toLocal(endsAt, timeZone)];
    await admin.go('Promotions');
    await admin.follow('Create promotion');
    await admin.see(`In the store's time zone: ${ZONE_NAMES[timeZone]}`);
    await admin.choose('Automatic');
    await admin.fill({ Title: `Sale on ${collection.title}`, 'Percent off': percentOff });
    await admin.fill({
      'Start date': start.date,
      'Start time': start.time,
      'End date': addDays(end.date, -1),
      'End time': '23:59',
    });
    await admin.choose('Specific collections or products');
    await admin.tick(collection.title);
    await admin.pick(
      'Exclude products',
      excluded.map(({ title }) => title),
    );
    await admin.saveOnce('Save', `Created the promotion Sale on ${collection.title}`);
    await admin.open('Products', sample.title);
    const price = fromDecimal(await admin.read(/\$(\d+\.\d\d)/));
    return { salePrice: formatMoney(price - percentOf(price, percentOff)) };
  },
});
