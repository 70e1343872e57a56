import { commands, defineRequest, step } from '../../kit/index.ts';
import { nearby, quietItem } from '../../kit/stock-requests.ts';

export default defineRequest({
  name: 'book-found',
  title: 'Book units that have turned up',
  from: 'stock',
  effect: 'adds',
  plant: (desk) => ({
    item: quietItem(desk),
    units: desk.random.int(3, 12),
    spot: desk.random.pick(['behind the racking', 'under the packing bench', 'up on the mezzanine']),
  }),
  about: ({ item }) => `the units of ${item.name} that turned up`,
  wordings: ({ item, units, spot }) => [
    [
      'Found stock',
      `We found ${units} of ${item.name} ${spot} at ${item.location}. They are as new and not in the books, so please add them.`,
    ],
    [item.title, `${item.sku}, ${item.location}: please add ${units} to the stock. They turned up ${spot}, all sound.`],
    [
      'Tidying pays',
      `We have been clearing up at ${item.location}, and there was a box ${spot} that nobody knew about. It held ${units} of ${item.name}, in perfect shape. Could you put them on top of what the system shows?`,
    ],
    ['Stock to add', `${units} more of ${item.name} at ${item.location} than we thought, found ${spot}. Book them in.`],
  ],
  // A find is a difference from the books, so Count is true of it. Correction always is.
  steps: ({ item, units }) => [step(commands.adjustStock, { id: item.levelId, delta: units, reason: 'count' })],
  cost: ({ item }) => item.cost,
  detail: {
    need: 'how_many',
    say: ({ units }) => `${units} units`,
    other: (facts, desk) => ({ ...facts, units: nearby(desk, facts.units) }),
    without: ({ item, spot }) => [
      [
        'Found stock',
        `We found some of ${item.name} ${spot} at ${item.location}. They are as new and not in the books, so please add them.`,
      ],
    ],
  },
  again: ({ item, units }) => [
    [
      'Found stock',
      `There was a second box of ${item.name} at ${item.location}, out by the loading door, again with ${units} in it. Please add those too.`,
    ],
  ],
  async solve(admin, { item, units }) {
    await admin.openShelf(item);
    await admin.press('Adjust');
    await admin.fill({ Change: units });
    await admin.select('Reason', 'Correction');
    await admin.save('Save adjustment');
  },
});
