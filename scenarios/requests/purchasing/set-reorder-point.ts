import { commands, type Desk, defineRequest, step } from '../../kit/index.ts';
import { openTerms, type Supplied, suppliedItem } from '../../kit/supply-requests.ts';

/** Above the highest point that is drawn, so that the target can stay. */
const LEAST_TARGET = 14;

const hasRoom = ({ targetStock }: Supplied['terms']): boolean => (targetStock ?? 0) >= LEAST_TARGET;

const drawPoint = ({ random }: Desk, { terms }: Supplied, not?: number): number =>
  random.pick([3, 4, 5, 7, 8, 9, 10, 12].filter((each) => each !== terms.reorderPoint && each !== not));

export default defineRequest({
  name: 'set-reorder-point',
  title: 'Change a reorder point',
  from: 'supply',
  effect: 'sets',
  plant(desk) {
    const item = suppliedItem(desk, hasRoom);
    return { item, point: drawPoint(desk, item) };
  },
  about: ({ item }) => `the new reorder point of ${item.name}`,
  wordings: ({ item, point }) => [
    ['Reorder point', `Please set the reorder point of ${item.name} to ${point}. The target stays.`],
    [item.title, `${item.sku} from ${item.supplier.name}: reorder point ${point}, not ${item.terms.reorderPoint}.`],
    [
      'When we reorder',
      `I have been comparing what sells with how long ${item.supplier.name} takes to deliver. For ${item.name}, we should reorder once we are down to ${point}. Could you change the setting? Nothing needs ordering today.`,
    ],
    ['Small change', `Make ${point} the reorder point for ${item.name}, would you?`],
  ],
  steps: ({ item, point }) => [step(commands.updateSupplierItem, { id: item.terms.id, reorderPoint: point })],
  detail: {
    need: 'how_many',
    say: ({ point }) => `${point} units`,
    other: ({ item, point }, desk) => ({ item, point: drawPoint(desk, item, point) }),
    without: ({ item }) => [
      ['Reorder point', `Please change the reorder point of ${item.name}. The target stays.`],
      [item.title, `I have worked out a new reorder point for ${item.name}. Could you put it in?`],
    ],
    sibling({ item: leader }, desk) {
      const item = suppliedItem(desk, (terms) => hasRoom(terms) && terms.reorderPoint === leader.terms.reorderPoint);
      return ({ point }) => ({ item, point });
    },
  },
  async solve(admin, { item, point }) {
    await openTerms(admin, item);
    await admin.fill({ 'Reorder point': point });
    await admin.save();
  },
});
