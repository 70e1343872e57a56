import { commands, defineRequest, step } from '../../kit/index.ts';
import { addDays, formatLongDate } from '../../kit/values.ts';
import { addOffer, endOf, openOffer, throughDay } from './offers.ts';

export default defineRequest({
  name: 'extend-promotion',
  title: 'Let a promotion run longer',
  from: 'shop',
  effect: 'sets',
  plant(desk) {
    const offer = addOffer(desk);
    return { offer, lastDay: addDays(offer.lastDay, desk.random.int(7, 30)) };
  },
  about: ({ offer }) => `the new last day of the code ${offer.code}`,
  wordings({ offer: { code, partner }, lastDay }) {
    const day = formatLongDate(lastDay);
    return [
      [`Extend ${code}`, `Please let the code ${code} run through ${day}.`],
      [
        partner,
        `The flyers for the ${partner} were held up at the printer. Could you extend their code through ${day}?`,
      ],
      [
        'More time',
        `${code} ends too soon. The last day on which it works should be ${day}, all day. Its other terms stay.`,
      ],
    ];
  },
  steps: ({ offer, lastDay }, { shop }) => [
    step(commands.updatePromotion, { id: offer.id, endsAt: endOf(lastDay, shop.timeZone) }),
  ],
  detail: {
    need: 'other',
    say: ({ lastDay }) => formatLongDate(lastDay),
    other: ({ offer, lastDay }, { random }) => ({ offer, lastDay: addDays(lastDay, random.pick([-3, 2, 7])) }),
    without: ({ offer: { code } }) => [
      [`Extend ${code}`, `Please let the code ${code} run longer, through its new last day.`],
    ],
    sibling({ offer: leader }, desk) {
      const offer = addOffer(desk);
      desk.require(offer.lastDay <= leader.lastDay);
      return ({ lastDay }) => ({ offer, lastDay });
    },
  },
  async solve(admin, { offer, lastDay }) {
    await openOffer(admin, offer);
    await admin.fill(throughDay(lastDay));
    await admin.save();
  },
});
