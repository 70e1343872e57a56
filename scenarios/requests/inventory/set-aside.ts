import { defineRequest } from '../../kit/index.ts';
import { moveInAdmin, moveUnits } from '../../kit/inventory.ts';
import { nearby, quietItem } from '../../kit/stock-requests.ts';

export default defineRequest({
  name: 'set-aside',
  title: 'Set units aside for quality control',
  from: 'stock',
  effect: 'adds',
  plant: (desk) => ({
    item: quietItem(desk),
    units: desk.random.int(3, 14),
    doubt: desk.random.pick(['the carton was damp', 'the color looks off', 'the carton has a dent in it']),
  }),
  about: ({ item }) => `the quality check on ${item.name}`,
  wordings: ({ item, units, doubt }) => [
    ['To be checked', `Please move ${units} of ${item.name} at ${item.location} to quality control, as ${doubt}.`],
    [item.title, `${item.sku}, ${item.location}: ${units} into quality control, please (${doubt}).`],
    [
      'Probably nothing',
      `I have pulled ${units} of ${item.name} off the shelf at ${item.location}, because ${doubt}. They may well be fine. Could you book them into quality control, so that nobody sells them before they have been looked at?`,
    ],
    ['Quality control', `Set ${units} of ${item.name} aside for quality control at ${item.location}, would you?`],
  ],
  steps: ({ item, units }) => [moveUnits(item.levelId, units, 'available', 'qualityControl')],
  // A doubtful unit is sold, or a good one is not.
  cost: ({ item }) => item.price,
  deadline: (time) => `The pickers start their round at ${time}, so it has to be booked by then.`,
  detail: {
    need: 'how_many',
    say: ({ units }) => `${units} units`,
    other: (facts, desk) => ({ ...facts, units: nearby(desk, facts.units) }),
    without: ({ item, doubt }) => [
      [
        'To be checked',
        `I have pulled a few of ${item.name} off the shelf at ${item.location}, as ${doubt}. Please move those to quality control.`,
      ],
    ],
  },
  again: ({ item, units }) => [
    [
      'To be checked',
      `A second carton of ${item.name} at ${item.location} has the same trouble. Please move another ${units} to quality control, on top of the first lot.`,
    ],
  ],
  solve: (admin, { item, units }) => moveInAdmin(admin, item, units, 'available', 'qualityControl'),
});
