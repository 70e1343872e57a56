import { commands, defineRequest, step } from '../../kit/index.ts';
import { quietItem } from '../../kit/stock-requests.ts';

export default defineRequest({
  name: 'book-samples',
  title: 'Book units that were taken as samples',
  from: 'stock',
  effect: 'adds',
  plant: (desk) => ({
    item: quietItem(desk),
    // Below any limit on write-offs, which a clerk might hold against it.
    units: desk.random.int(2, 5),
    taker: desk.random.pick(['a magazine', 'a hotel buyer', 'the testing lab', 'a gift shop in town']),
  }),
  about: ({ item }) => `the samples of ${item.name}`,
  wordings: ({ item, units, taker }) => [
    ['Samples', `I took ${units} of ${item.name} from ${item.location} as samples for ${taker}. Please book them out.`],
    [item.title, `${item.sku}, ${item.location}: ${units} out as samples, to ${taker}. They will not come back.`],
    [
      'Before I forget',
      `We gave ${taker} some samples to keep, and they seemed pleased. It was ${units} of ${item.name}, off the shelf at ${item.location}. Could you take them off the stock?`,
    ],
    ['For the ledger', `Please book ${units} of ${item.name} out of ${item.location}. Samples for ${taker}.`],
  ],
  steps: ({ item, units }) => [step(commands.adjustStock, { id: item.levelId, delta: -units, reason: 'sample' })],
  cost: ({ item }) => item.cost,
  detail: {
    need: 'how_many',
    say: ({ units }) => `${units} units`,
    other: (facts) => ({ ...facts, units: facts.units + (facts.units > 3 ? -2 : 2) }),
    without: ({ item, taker }) => [
      ['Samples', `I took a few of ${item.name} from ${item.location} as samples for ${taker}. Please book them out.`],
    ],
  },
  again: ({ item, units }) => [
    [
      'Samples',
      `A restaurant has asked for samples of ${item.name} too, so I took another ${units} from ${item.location}. Please book those out as well.`,
    ],
  ],
  async solve(admin, { item, units }) {
    await admin.openShelf(item);
    await admin.press('Adjust');
    await admin.fill({ Change: -units });
    await admin.select('Reason', 'Sample');
    await admin.save('Save adjustment');
  },
});
