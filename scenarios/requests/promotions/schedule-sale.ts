import { CURATED } from '../../kit/catalog.ts';
import { commands, defineRequest, rows, step } from '../../kit/index.ts';
import { addDays, formatLongDate, fromLocal } from '../../kit/values.ts';
import { drawPercent, endOf, throughDay } from './offers.ts';

const OPENS = '07:30';

const dates = ({ firstDay, lastDay }: { firstDay: string; lastDay: string }): string =>
  `from ${OPENS} on ${formatLongDate(firstDay)} through ${formatLongDate(lastDay)}`;

export default defineRequest({
  name: 'schedule-sale',
  title: "Schedule a collection's sale",
  from: 'shop',
  limit: 'discountLimit',
  plant(desk) {
    const { random, state } = desk;
    const collections = rows(state.collections).filter(({ title }) => !CURATED.includes(title));
    const collection = desk.require(random.shuffle(collections)[0]);
    const firstDay = addDays(desk.today, random.int(14, 28));
    return {
      ...{ collection, firstDay, lastDay: addDays(firstDay, random.int(2, 6)), percentOff: drawPercent(desk) },
      // The collection cannot be claimed, so the new promotion is known by its title or by its start.
      title: desk.mark(`${collection.title} sale`),
      startsAt: desk.mark(fromLocal(firstDay, OPENS, state.shop.timeZone)),
    };
  },
  about: ({ title }) => `the coming ${title}`,
  wordings: ({ title, collection, percentOff, ...days }) => [
    [
      title,
      `Please schedule a sale called "${title}": ${percentOff}% off the ${collection.title} collection, ${dates(days)}.`,
    ],
    [
      'Next sale',
      `Here is the next one to set up.\n\n- Title: ${title}\n- ${percentOff}% off everything in the ${collection.title} collection\n- No code needed\n- Runs ${dates(days)}`,
    ],
    [
      'For the calendar',
      `The shelves are groaning, so the ${collection.title} collection goes on sale at ${percentOff}% off, ${dates(days)}. Could you put that in as "${title}"? I will do the banner myself.`,
    ],
  ],
  steps: ({ title, collection, percentOff, startsAt, lastDay }, { shop }) => [
    step(commands.createPromotion, {
      ...{ title, type: 'products', percentOff, collectionIds: [collection.id] },
      ...{ startsAt, endsAt: endOf(lastDay, shop.timeZone) },
    }),
  ],
  milestone: ({ title }) => `the promotion "${title}" has been scheduled`,
  detail: {
    need: 'other',
    say: ({ percentOff }) => `${percentOff}% off`,
    other: (facts, desk) => ({ ...facts, percentOff: drawPercent(desk, facts.percentOff) }),
    without: ({ title, collection, ...days }) => [
      [
        title,
        `Please schedule a sale called "${title}", with a percentage off the ${collection.title} collection, ${dates(days)}.`,
      ],
    ],
  },
  async solve(admin, { title, collection, percentOff, firstDay, lastDay }) {
    await admin.go('Promotions');
    await admin.follow('Create promotion');
    await admin.choose('Automatic');
    await admin.fill({ Title: title, 'Percent off': percentOff });
    await admin.fill({ 'Start date': firstDay, 'Start time': OPENS, ...throughDay(lastDay) });
    await admin.choose('Specific collections or products');
    await admin.tick(collection.title);
    await admin.save();
  },
});
