import { commands, defineRequest, levelsOf, step } from '../../kit/index.ts';
import { stockAt } from '../../kit/inventory.ts';
import { branch, quietItem } from '../../kit/stock-requests.ts';

export default defineRequest({
  name: 'start-stocking',
  title: 'Start stocking a variant at a location',
  from: 'supply',
  plant: (desk) => ({ item: quietItem(desk, ({ id }) => levelsOf(desk.state, id).length === 1), place: branch(desk) }),
  about: ({ item }) => `stocking ${item.name} at another location`,
  wordings: ({ item, place }) => [
    [
      'New line to stock',
      `${place.name} is going to carry ${item.name}. Please set it up there with none on hand. I will see to the goods later.`,
    ],
    [item.title, `Start stocking ${item.sku} at ${place.name}, please. Opening quantity 0, and no transfer yet.`],
    [
      'Shelf space',
      `They have finally cleared a shelf at ${place.name}, and it is going to ${item.name}. Could you add it to that location, so that they can print a label? Nothing is to be sent for now.`,
    ],
    ['Missing from a list', `${place.name} needs an empty stock level for ${item.name}. That is all for now.`],
  ],
  steps: ({ item, place }) => [step(commands.startStocking, { variantId: item.variantId, locationId: place.id })],
  choice: {
    need: 'which_location',
    other: (facts, desk) => ({ ...facts, place: branch(desk, facts.place) }),
    wordings: ({ item }) => [
      [
        'New line to stock',
        `One more of our locations is going to carry ${item.name}. Please set it up there with none on hand. I will see to the goods later.`,
      ],
    ],
    say: ({ place }) => place.name,
    settle({ item, place }, desk) {
      const id = stockAt(desk.world, item.variantId, place.id);
      desk.world.setOnHand(id, desk.random.int(3, 12));
      desk.claim(id);
    },
  },
  async solve(admin, { item, place }) {
    await admin.openVariant(item);
    await admin.press('Stock at a location');
    await admin.select('Location', place.name);
    await admin.save('Start stocking');
  },
});
