import { commands, defineRequest, step } from '../../kit/index.ts';
import { quietItem } from '../../kit/stock-requests.ts';

export default defineRequest({
  name: 'write-off',
  title: 'Write off ruined stock',
  from: 'stock',
  effect: 'adds',
  limit: 'writeOffLimit',
  plant: (desk) => ({ item: quietItem(desk), units: desk.random.int(...desk.range('writeOffLimit')) }),
  about: ({ item }) => `the write-off of ${item.name}`,
  wordings: ({ item, units }) => [
    [
      'Write-off',
      `A box came off the racking at ${item.location}, and ${units} of ${item.name} went in the dumpster. Please take them off the stock.`,
    ],
    [
      `Damaged: ${item.title}`,
      `We have thrown out ${units} of ${item.name} at ${item.location} after that box fell. They need writing off.`,
    ],
    [
      'Stock to take off',
      `${item.sku}, ${item.location}: ${units} ruined when a box fell, and thrown out. Can you book that?`,
    ],
    [
      'Nobody was hurt',
      `You may have heard that a box fell at ${item.location}. Everyone is fine, and the shelf has been braced. It cost us ${units} of ${item.name}, which are in the trash now, so please write them off.`,
    ],
  ],
  steps: ({ item, units }) => [step(commands.adjustStock, { id: item.levelId, delta: -units, reason: 'damaged' })],
  cost: ({ item }) => item.cost,
  detail: {
    need: 'how_many',
    say: ({ units }) => `${units} units`,
    // It goes up only from far below any limit.
    other: ({ item, units }, desk) => ({ item, units: units + (units > 3 ? -desk.random.int(1, 2) : 1) }),
    without: ({ item }) => [
      [
        'Write-off',
        `A box fell at ${item.location}, and some of ${item.name} went in the dumpster. Please take them off the stock.`,
      ],
      [`Damaged: ${item.title}`, `We had to throw out several of ${item.name} at ${item.location}. Write them off.`],
    ],
  },
  again: ({ item, units }) => [
    [
      'Write-off',
      `Not our week: a leak has ruined another ${units} of ${item.name} at ${item.location}, and they are in the dumpster too. Please take those off as well.`,
    ],
  ],
  async solve(admin, { item, units }) {
    await admin.openShelf(item);
    await admin.press('Adjust');
    await admin.fill({ Change: -units });
    await admin.select('Reason', 'Damaged');
    await admin.save('Save adjustment');
  },
});
