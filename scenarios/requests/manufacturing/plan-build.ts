import { commands, defineRequest, LOCATIONS, step } from '../../kit/index.ts';
import { plantKit } from '../../kit/supply-requests.ts';

export default defineRequest({
  name: 'plan-build',
  title: 'Plan a work order',
  from: 'supply',
  effect: 'adds',
  plant: (desk) => ({ kit: plantKit(desk), quantity: 2 * desk.random.int(3, 7) }),
  about: ({ kit }) => `the work order for the ${kit.title}`,
  wordings: ({ kit, quantity }) => [
    [
      'Work order',
      `Please plan a work order for ${quantity} of the ${kit.title} at ${kit.location}. Do not start it yet.`,
    ],
    [kit.title, `${kit.title} × ${quantity}, ${kit.location}. Put it on a work order, and leave that as planned.`],
    [
      'Something for the packers',
      `The packers will have a slow afternoon before long, and I would rather they did not spend it on the radio. Could you open a work order for ${quantity} of the ${kit.title} at ${kit.location}? I will start it myself.`,
    ],
    [
      'Sets to make',
      `We need ${quantity} of the ${kit.title} made up at ${kit.location}. Just plan the work order for now.`,
    ],
  ],
  steps: ({ kit, quantity }) => [
    step(commands.createWorkOrder, { billId: kit.billId, locationId: LOCATIONS.warehouse, quantity }),
  ],
  detail: {
    need: 'how_many',
    say: ({ quantity }) => `${quantity} sets`,
    other: ({ kit, quantity }, { random }) => ({ kit, quantity: quantity + random.pick([-2, 2, 4]) }),
    without: ({ kit }) => [
      [
        'Work order',
        `Please plan a work order for a batch of the ${kit.title} at ${kit.location}. Do not start it yet.`,
      ],
    ],
    slip: ({ kit, quantity }) => ({ kit, quantity: quantity * 1000 }),
  },
  again: ({ kit, quantity }) => [
    [
      'Work order',
      `An office has asked for the ${kit.title} too. Please plan a second work order for another ${quantity} at ${kit.location}, apart from the first, and do not start it.`,
    ],
  ],
  async solve(admin, { kit, quantity }) {
    await admin.go('Manufacturing');
    await admin.follow('New work order');
    await admin.select('Bill of materials', `${kit.title} (${kit.bill})`);
    await admin.select('Location', kit.location);
    await admin.fill({ 'Target quantity': quantity });
    await admin.save('Plan work order');
  },
});
