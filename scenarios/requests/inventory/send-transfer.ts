import { availableIn, commands, defineRequest, levelAt, STAFF, step } from '../../kit/index.ts';
import { sendLoad, stockAt, transferSteps } from '../../kit/inventory.ts';
import { branch, loadOf, nearby, quietItem } from '../../kit/stock-requests.ts';

export default defineRequest({
  name: 'send-transfer',
  title: 'Send stock to another location',
  from: 'supply',
  effect: 'adds',
  plant(desk) {
    const to = branch(desk);
    return { item: quietItem(desk, ({ id }) => !!levelAt(desk.state, id, to.id)), to, units: desk.random.int(4, 10) };
  },
  about: ({ item }) => `the transfer of ${item.name}`,
  wordings: ({ item, to, units }) => [
    ['Transfer', `Please send ${units} of ${item.name} from ${item.location} to ${to.name}.`],
    [item.title, `${item.sku} × ${units}, ${item.location} to ${to.name}. Make the transfer and send it, please.`],
    [
      `For ${to.name}`,
      `${to.name} called, mostly to complain about their heating. They would also like ${units} of ${item.name}. Could you send a transfer from ${item.location}?`,
    ],
    ['For the van', `There is room on the van, so send ${to.name} ${units} of ${item.name} from ${item.location}.`],
  ],
  steps: ({ item, to, units }, state) => transferSteps(state, [loadOf(item, to, units)]),
  // The van has to bring them back, or go again.
  cost: () => 2000,
  deadline: (time) => `The van leaves at ${time}, so the transfer must be sent by then.`,
  detail: {
    need: 'how_many',
    say: ({ units }) => `${units} units`,
    other: (facts, desk) => ({ ...facts, units: nearby(desk, facts.units) }),
    without: ({ item, to }) => [['Transfer', `Please send some of ${item.name} from ${item.location} to ${to.name}.`]],
  },
  choice: {
    need: 'which_location',
    other(facts, desk) {
      const { world, state, random } = desk;
      const [to, { variantId }] = [branch(desk, facts.to), facts.item];
      const id = stockAt(world, variantId, to.id);
      if (!levelAt(state, variantId, to.id)) world.setOnHand(id, random.int(2, 12));
      desk.claim(id);
      return { ...facts, to };
    },
    wordings: ({ item, units }) => [
      [
        'Transfer',
        `They have called to ask for ${units} of ${item.name}. Please send a transfer from ${item.location}.`,
      ],
    ],
    say: ({ to }) => to.name,
  },
  obstacle({ item }, { world }) {
    const safetyStock = Math.ceil(availableIn(world.level(item.levelId)) / 5) * 5;
    return {
      by: STAFF.owner,
      steps: [step(commands.setSafetyStock, { id: item.levelId, safetyStock })],
      because: 'A transfer may not take its origin below its safety stock, and that leaves nothing to spare.',
      isMoot: true,
    };
  },
  again: ({ item, to, units }) => [
    [
      'Transfer',
      `${to.name} now has a second customer for ${item.name}. Please send another ${units} from ${item.location}, on top of the first lot and on a transfer of their own.`,
    ],
  ],
  solve: (admin, { item, to, units }) => sendLoad(admin, loadOf(item, to, units)),
});
