import { commands, defineRequest, STAFF, step } from '../../kit/index.ts';
import { plantBuild, plantKit } from '../../kit/supply-requests.ts';

export default defineRequest({
  name: 'start-build',
  title: 'Start a work order',
  from: 'supply',
  plant: (desk) => plantBuild(desk, plantKit(desk), 2 * desk.random.int(3, 6)),
  about: ({ kit }) => `starting the work order for the ${kit.title}`,
  wordings: ({ kit, number }) => [
    ['Ready to pack', `Please start ${number}. I will tell you when there are sets to book.`],
    [kit.title, `The packers are about to begin on the ${kit.title}. Could you mark its work order as started?`],
    [
      'Ribbon is here',
      `The ribbon has come at last, in nearly the right color, so nothing stands in the way of ${number} for the ${kit.title}. Please set it to in progress. None are finished yet.`,
    ],
    [number, `Start ${number}, please. No completions for now.`],
  ],
  steps: ({ id }) => [step(commands.startWorkOrder, { id })],
  noted: ({ id }) => id,
  milestone: ({ number }) => `the work order ${number} has been started`,
  deadline: (time) => `The packers come on at ${time}, and it has to be started by then.`,
  choice: {
    need: 'which_record',
    other: ({ kit, quantity }, desk) => plantBuild(desk, kit, quantity + 2 * desk.random.int(1, 2)),
    wordings: ({ kit }) => [
      ['Ready to pack', `The packers have time for one batch of the ${kit.title}. Please start its work order.`],
    ],
    say: ({ number }) => number,
    settle: ({ id }, { world }) => void world.run(STAFF.warehouse, commands.cancelWorkOrder, { id }),
  },
  async solve(admin, { number }) {
    await admin.open('Manufacturing', number);
    await admin.save('Start');
  },
});
