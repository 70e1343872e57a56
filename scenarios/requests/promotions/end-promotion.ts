import { commands, defineRequest, STAFF, step } from '../../kit/index.ts';
import { addOffer, openOffer } from './offers.ts';

export default defineRequest({
  name: 'end-promotion',
  title: 'End a promotion',
  from: 'shop',
  plant: (desk) => ({ offer: addOffer(desk) }),
  about: ({ offer }) => `ending the code for the ${offer.partner}`,
  wordings: ({ offer: { code, partner } }) => [
    [`End ${code}`, `Please end the code ${code}, which we made for the ${partner}. Nothing takes its place.`],
    [
      partner,
      `The ${partner} has pulled out of our arrangement. Could you end their discount code? Keep it on record.`,
    ],
    [
      'A code to stop',
      `After three phone calls I have given up on the ${partner}. Their code ${code} should stop working, so please end that promotion. There is no need to delete it.`,
    ],
  ],
  steps: ({ offer }) => [step(commands.endPromotion, { id: offer.id })],
  milestone: ({ offer }) => `the code ${offer.code} has been ended`,
  deadline: (time) => `I have told them that it stops by ${time}.`,
  choice: {
    need: 'which_record',
    other: ({ offer: { partner, code } }, desk) => ({
      offer: addOffer(desk, { partner, code: `${code}-MAIL` }, 'newsletter'),
    }),
    wordings: ({ offer: { partner } }) => [
      [
        partner,
        `Please end the code that we have running for the ${partner}. I only mean the one, and nothing takes its place.`,
      ],
    ],
    say: ({ offer }) => `the code ${offer.code}`,
    settle: ({ offer }, { world }) => void world.run(STAFF.marketing, commands.endPromotion, { id: offer.id }),
  },
  async solve(admin, { offer }) {
    await openOffer(admin, offer);
    await admin.press('End now');
    await admin.save('End promotion');
  },
});
