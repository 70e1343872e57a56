import { commands, defineRequest, STAFF, step } from '../../kit/index.ts';
import { plantHold } from '../../kit/stock-requests.ts';

export default defineRequest({
  name: 'confirm-hold',
  title: 'Confirm a hold',
  from: 'supply',
  plant: (desk) => plantHold(desk),
  about: ({ item }) => `confirming the hold on ${item.name}`,
  wordings: ({ item, reference }) => [
    ['They said yes', `The customer has accepted ${reference}. Please confirm the hold.`],
    [item.title, `Good news: the people for whom we hold ${item.name} have said yes. Could you confirm their hold?`],
    [
      `Quote ${reference}`,
      `It took three calls, but ${reference} is a yes. They will put in the order themselves once their budget is signed, so for now just confirm the hold on ${item.name}.`,
    ],
    ['Make this one firm', `Confirm the hold ${reference} (${item.sku}), please. The customer has agreed.`],
  ],
  steps: ({ id }) => [step(commands.confirmHold, { id })],
  cost: ({ item }) => item.price - item.cost,
  noted: ({ id }) => id,
  milestone: ({ reference }) => `the hold ${reference} has been confirmed`,
  choice: {
    need: 'which_record',
    other: ({ item }, desk) => plantHold(desk, item),
    wordings: ({ item }) => [
      ['They said yes', `A customer for whom we hold ${item.name} has said yes. Please confirm their hold.`],
    ],
    say: ({ reference }) => `the hold ${reference}`,
    settle: ({ id }, { world }) => void world.run(STAFF.owner, commands.releaseHold, { id }),
  },
  async solve(admin, { reference }) {
    await admin.open('Holds', reference);
    await admin.press('Confirm');
    await admin.save('Confirm hold');
  },
});
