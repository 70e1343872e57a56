import { commands, defineRequest, STAFF, step } from '../../kit/index.ts';
import { plantHold } from '../../kit/stock-requests.ts';

export default defineRequest({
  name: 'release-hold',
  title: 'Release a hold',
  from: 'supply',
  plant: (desk) => plantHold(desk),
  about: ({ item }) => `releasing the hold on ${item.name}`,
  wordings: ({ item, reference }) => [
    ['Hold to release', `The customer for ${reference} has gone elsewhere. Please release the hold.`],
    [item.title, `We no longer need to keep any of ${item.name} back. Could you release that hold?`],
    [
      `Quote ${reference}`,
      `I finally got through to them, and the event is off. A pity, as they were nice people. The units of ${item.name} that we hold under ${reference} can go back on sale.`,
    ],
    ['Not wanted after all', `Release ${reference} (${item.sku}), please.`],
  ],
  steps: ({ id }) => [step(commands.releaseHold, { id })],
  cost: ({ item }) => item.price - item.cost,
  noted: ({ id }) => id,
  milestone: ({ reference }) => `the hold ${reference} has been released`,
  deadline: (time) => `Someone else is coming in for them at ${time}, so it must be done by then.`,
  choice: {
    need: 'which_record',
    other: ({ item }, desk) => plantHold(desk, item),
    wordings: ({ item }) => [
      ['Hold to release', `The customer who had us hold ${item.name} has gone elsewhere. Please release their hold.`],
    ],
    say: ({ reference }) => `the hold ${reference}`,
    settle: ({ id }, { world }) => void world.run(STAFF.owner, commands.releaseHold, { id }),
  },
  async solve(admin, { reference }) {
    await admin.open('Holds', reference);
    await admin.press('Release');
    await admin.save('Release hold');
  },
});
