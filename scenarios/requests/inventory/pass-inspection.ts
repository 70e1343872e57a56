import { defineRequest } from '../../kit/index.ts';
import { moveInAdmin, moveUnits, setAside } from '../../kit/inventory.ts';
import { nearby, quietItem } from '../../kit/stock-requests.ts';

export default defineRequest({
  name: 'pass-inspection',
  title: 'Release units from quality control',
  from: 'stock',
  effect: 'adds',
  plant(desk) {
    const [item, units] = [quietItem(desk), desk.random.int(3, 8)];
    setAside(desk.world, item.levelId, 2 * units + desk.random.int(4, 9), 'qualityControl');
    return { item, units };
  },
  about: ({ item }) => `the release of ${item.name} from quality control`,
  wordings: ({ item, units }) => [
    [
      'Passed',
      `${units} of ${item.name} in quality control at ${item.location} have passed. Please make those available again, and leave the rest.`,
    ],
    [
      item.title,
      `${item.sku}, ${item.location}: release ${units} from quality control. The others are not checked yet.`,
    ],
    [
      'Slow going',
      `Checking ${item.name} at ${item.location} takes longer than I thought, as each one has to be unwrapped. So far ${units} are cleared for sale. Could you move them out of quality control?`,
    ],
    ['Back on sale', `Please put ${units} of ${item.name} at ${item.location} back from quality control to available.`],
  ],
  steps: ({ item, units }) => [moveUnits(item.levelId, units, 'qualityControl', 'available')],
  cost: ({ item }) => item.price,
  detail: {
    need: 'how_many',
    say: ({ units }) => `${units} units`,
    other: (facts, desk) => ({ ...facts, units: nearby(desk, facts.units) }),
    without: ({ item }) => [
      [
        'Passed',
        `Some of ${item.name} in quality control at ${item.location} have passed. Please make those available again, and leave the rest.`,
      ],
    ],
  },
  again: ({ item, units }) => [
    [
      'Passed',
      `The next tray of ${item.name} at ${item.location} has passed too. That is another ${units} to release from quality control, on top of the first lot.`,
    ],
  ],
  solve: (admin, { item, units }) => moveInAdmin(admin, item, units, 'qualityControl', 'available'),
});
