import { commands, defineRequest, step } from '../../kit/index.ts';
import { plantHold } from '../../kit/stock-requests.ts';
import { addDays, formatLongDate } from '../../kit/values.ts';

export default defineRequest({
  name: 'extend-hold',
  title: 'Give a hold a later last day',
  from: 'supply',
  effect: 'sets',
  plant: (desk) => ({ hold: plantHold(desk), until: addDays(desk.today, desk.random.int(20, 34)) }),
  about: ({ hold }) => `the new last day of the hold ${hold.reference}`,
  wordings({ hold: { item, reference }, until }) {
    const day = formatLongDate(until);
    return [
      ['More time', `Please extend the hold ${reference}. Its last day is now ${day}.`],
      [item.title, `The customer needs longer to decide. Could you keep the hold on ${item.name} through ${day}?`],
      [
        `Quote ${reference}`,
        `Their builders are behind, as builders are, and they cannot say yes or no until the room is finished. I agreed that ${reference} can run up to and including ${day}. Please change the hold.`,
      ],
      ['Hold', `${reference} (${item.sku}): new last day ${day}.`],
    ];
  },
  steps: ({ hold, until }) => [step(commands.updateHold, { id: hold.id, expiresOn: until })],
  noted: ({ hold }) => hold.id,
  detail: {
    need: 'other',
    say: ({ until }) => formatLongDate(until),
    other: ({ hold, until }, { random }) => ({ hold, until: addDays(until, random.pick([-3, -2, 2, 5, 7])) }),
    without: ({ hold }) => [
      ['More time', `I have agreed a later last day for the hold ${hold.reference}. Please put it in.`],
    ],
    sibling(_leader, desk) {
      const hold = plantHold(desk);
      return ({ until }) => ({ hold, until });
    },
  },
  async solve(admin, { hold, until }) {
    await admin.open('Holds', hold.reference);
    await admin.press('Edit');
    await admin.fill({ 'Last day': until });
    await admin.save('Save hold');
  },
});
