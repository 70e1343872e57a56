import { commands, defineRequest, STAFF, step } from '../../kit/index.ts';
import { nearby } from '../../kit/stock-requests.ts';
import { plantBuild, plantKit } from '../../kit/supply-requests.ts';

export default defineRequest({
  name: 'complete-kits',
  title: 'Book finished kits on a work order',
  from: 'supply',
  effect: 'adds',
  plant(desk) {
    const { world, random } = desk;
    const build = plantBuild(desk, plantKit(desk), random.pick([18, 20, 24]));
    world.run(STAFF.warehouse, commands.startWorkOrder, { id: build.id });
    return { ...build, units: random.int(3, 7) };
  },
  about: ({ number }) => `the finished sets on ${number}`,
  wordings: ({ kit, number, units }) => [
    ['Sets finished', `The first ${units} sets on ${number} are finished. Please book them.`],
    [
      kit.title,
      `The packers have made their first ${units} of the ${kit.title}. Could you book them on the work order?`,
    ],
    [
      'Progress',
      `Tying the bows takes longer than anyone thought, but the first batch of the ${kit.title} is on the shelf, ${units} in all. Please complete that many on ${number}, and leave it open for the rest.`,
    ],
    [number, `${number}: first batch done, ${units} sets. Book them as completed, please.`],
  ],
  steps: ({ id, units }) => [step(commands.completeUnits, { id, quantity: units })],
  // A completion cannot be undone, so three stock levels have to be counted and mended.
  cost: () => 1500,
  noted: ({ id }) => id,
  milestone: ({ number }) => `the first sets have been booked as completed on ${number}`,
  deadline: (time) => `The shop is to show them in stock by ${time}, so please do it by then.`,
  detail: {
    need: 'how_many',
    say: ({ units }) => `${units} sets`,
    other: (facts, desk) => ({ ...facts, units: nearby(desk, facts.units) }),
    without: ({ number }) => [['Sets finished', `The first few sets on ${number} are finished. Please book them.`]],
  },
  again: ({ number, units }) => [
    [
      'Sets finished',
      `A second batch is finished on ${number}, again ${units} sets. Please book those on top of the first.`,
    ],
  ],
  async solve(admin, { number, units }) {
    await admin.open('Manufacturing', number);
    await admin.press('Complete units');
    await admin.fill({ 'Units finished now': units });
    await admin.save('Save completion');
  },
});
