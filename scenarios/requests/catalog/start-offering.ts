import { availableIn, commands, defineRequest, levelsOf, STAFF, step, type Variant } from '../../kit/index.ts';
import { listing, setOffered } from './listings.ts';

const isHidden = ({ offered, tracked }: Variant): boolean => !offered && tracked;

export default defineRequest({
  name: 'start-offering',
  title: 'Start offering a variant',
  from: 'shop',
  effect: 'sets',
  plant(desk) {
    const { world, random } = desk;
    const product = listing(desk, (each) => world.variantsOf(each).some(isHidden));
    return { item: desk.itemOf(random.pick(world.variantsOf(product).filter(isHidden)).id) };
  },
  about: ({ item }) => `offering ${item.name}`,
  wordings: ({ item }) => [
    ['One to put up', `Please start offering ${item.name}.`],
    [
      item.title,
      `Two people have asked me this week why they cannot order ${item.name}. Could you offer it in the shop?`,
    ],
    [`Show ${item.sku}`, `Shoppers should be able to see and buy ${item.name}. Just that variant, please.`],
    [
      'New photo is fine',
      `I have finally had time to look at the picture of ${item.name}, and I am happy with it. You can mark it as offered.`,
    ],
  ],
  steps: ({ item }) => [step(commands.updateVariant, { id: item.variantId, offered: true })],
  cost: ({ item }) => item.price - item.cost,
  noted: ({ item }) => item.variantId,
  milestone: ({ item }) => `${item.name} has been marked as offered`,
  deadline: (time) => `Our post about it goes up at ${time}, so it has to be there by then.`,
  obstacle: ({ item }, { state }) => ({
    by: STAFF.warehouse,
    steps: levelsOf(state, item.variantId)
      .filter((level) => availableIn(level) > 0)
      .map((level) => step(commands.adjustStock, { id: level.id, delta: -availableIn(level), reason: 'damaged' })),
    because: 'A variant is offered only if at least one unit is available, and none is.',
  }),
  solve: (admin, { item }) => setOffered(admin, item, true),
});
