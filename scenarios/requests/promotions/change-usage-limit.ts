import { commands, defineRequest, step } from '../../kit/index.ts';
import { addOffer, openOffer } from './offers.ts';

export default defineRequest({
  name: 'change-usage-limit',
  title: 'Change how often a code can be used',
  from: 'shop',
  effect: 'sets',
  plant(desk) {
    const offer = addOffer(desk);
    return { offer, uses: offer.usageLimit + 10 * desk.random.int(3, 12) };
  },
  about: ({ offer }) => `the limit on uses of the code ${offer.code}`,
  wordings: ({ offer: { code, partner, usageLimit }, uses }) => [
    [`Uses of ${code}`, `Please allow the code ${code} to be used ${uses} times in all.`],
    [
      partner,
      `The ${partner} wants more flyers than I thought. Could you raise the total uses of their code to ${uses}?`,
    ],
    ['Raise a limit', `The limit on ${code} goes from ${usageLimit} uses to ${uses}. Its dates and discount stay.`],
  ],
  steps: ({ offer, uses }) => [step(commands.updatePromotion, { id: offer.id, usageLimit: uses })],
  detail: {
    need: 'how_many',
    say: ({ uses }) => `${uses} uses in all`,
    other: ({ offer, uses }, { random }) => ({ offer, uses: uses + random.pick([-20, 25, 50]) }),
    without: ({ offer }) => [
      [`Uses of ${offer.code}`, `Please raise the total uses allowed for the code ${offer.code}.`],
    ],
    sibling({ offer: leader }, desk) {
      const offer = addOffer(desk);
      desk.require(offer.usageLimit <= leader.usageLimit);
      return ({ uses }) => ({ offer, uses });
    },
  },
  async solve(admin, { offer, uses }) {
    await openOffer(admin, offer);
    await admin.fill({ 'Total uses allowed': uses });
    await admin.save();
  },
});
