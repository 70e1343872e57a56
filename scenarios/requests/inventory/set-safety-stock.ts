import { commands, type Desk, defineRequest, type Item, LOCATIONS, levelAt, step } from '../../kit/index.ts';
import { quietItem } from '../../kit/stock-requests.ts';

const FIGURES = [3, 5, 8, 12, 14, 15, 16, 18, 20];

const safetyOf = ({ world }: Desk, { levelId }: Item): number => world.level(levelId).safetyStock;

const drawUnits = (desk: Desk, item: Item, not?: number): number =>
  desk.random.pick(FIGURES.filter((each) => each !== not && each !== safetyOf(desk, item)));

export default defineRequest({
  name: 'set-safety-stock',
  title: "Set a stock level's safety stock",
  from: 'supply',
  effect: 'sets',
  plant(desk) {
    const item = quietItem(desk);
    return { item, units: drawUnits(desk, item) };
  },
  about: ({ item }) => `the new safety stock of ${item.name}`,
  wordings: ({ item, units }) => [
    ['Safety stock', `Please set the safety stock of ${item.name} at ${item.location} to ${units}.`],
    [item.title, `${item.sku} at ${item.location}: safety stock ${units} from now on.`],
    [
      'What we keep back',
      `I went through last quarter's transfers over the weekend. ${item.location} should keep ${units} of ${item.name} for itself, so could you make that its safety stock there?`,
    ],
    ['Small change', `Make it ${units} for the safety stock of ${item.name}, at ${item.location} only.`],
  ],
  steps: ({ item, units }) => [step(commands.setSafetyStock, { id: item.levelId, safetyStock: units })],
  detail: {
    need: 'how_many',
    say: ({ units }) => `${units} units`,
    other: ({ item, units }, desk) => ({ item, units: drawUnits(desk, item, units) }),
    without: ({ item }) => [
      ['Safety stock', `Please change the safety stock of ${item.name} at ${item.location}.`],
      [item.title, `I have worked out a new safety stock for ${item.name} at ${item.location}. Could you put it in?`],
    ],
    slip: ({ item, units }) => ({ item, units: units * 1000 }),
    sibling({ item: leader }, desk) {
      const present = safetyOf(desk, leader);
      const item = quietItem(desk, ({ id }) => levelAt(desk.state, id, LOCATIONS.warehouse)?.safetyStock === present);
      return ({ units }) => ({ item, units });
    },
  },
  async solve(admin, { item, units }) {
    await admin.openShelf(item);
    await admin.press('Safety stock');
    await admin.fill({ 'Safety stock': units });
    await admin.save('Save safety stock');
  },
});
