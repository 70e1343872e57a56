import { commands, defineRequest, step } from '../../kit/index.ts';
import { addDays, formatLongDate } from '../../kit/values.ts';
import { drawPercent, endOf, newPartner, throughDay } from './offers.ts';

const conditions = ({ lastDay, uses }: { lastDay: string; uses: number }): string =>
  `It starts right away, runs through ${formatLongDate(lastDay)}, and can be used ${uses} times in all.`;

export default defineRequest({
  name: 'create-code',
  title: 'Create a discount code',
  from: 'shop',
  limit: 'discountLimit',
  plant: (desk) => ({
    ...newPartner(desk),
    percentOff: drawPercent(desk),
    uses: 10 * desk.random.int(3, 20),
    lastDay: addDays(desk.today, desk.random.int(18, 50)),
  }),
  about: ({ code }) => `the new code ${code}`,
  wordings({ partner, code, percentOff, ...terms }) {
    const lastDay = formatLongDate(terms.lastDay);
    return [
      [
        'New discount code',
        `Please create the code ${code}, for ${percentOff}% off the whole order. ${conditions(terms)}`,
      ],
      [
        `Code for the ${partner}`,
        `The ${partner} will hand out a code of ours. Could you set it up?\n\n- Code: ${code}\n- ${percentOff}% off the order\n- ${terms.uses} uses in all\n- From now through ${lastDay}`,
      ],
      [
        code,
        `I had a very long coffee with the people from the ${partner}, and came away having promised them ${percentOff}% off any order with the code ${code}. ${conditions(terms)} Would you put it in?`,
      ],
    ];
  },
  steps: ({ partner, code, percentOff, uses, lastDay }, { shop }) => [
    step(commands.createPromotion, {
      ...{ title: partner, type: 'order', code, percentOff },
      ...{ usageLimit: uses, endsAt: endOf(lastDay, shop.timeZone) },
    }),
  ],
  // A percentage off every product, which combines with nothing, gives shoppers the same.
  allow: () => ({ free: [{ newIn: 'promotions', field: 'type', oneOf: ['products'] }] }),
  milestone: ({ code }) => `the discount code ${code} has been created`,
  deadline: (time) => `They announce it at ${time}, so it has to work by then.`,
  detail: {
    need: 'other',
    say: ({ percentOff }) => `${percentOff}% off`,
    other: (facts, desk) => ({ ...facts, percentOff: drawPercent(desk, facts.percentOff) }),
    without: ({ partner, code, ...terms }) => [
      [
        'New discount code',
        `Please create the code ${code}, for the percentage off the whole order that I agreed with the ${partner}. ${conditions(terms)}`,
      ],
    ],
  },
  async solve(admin, { partner, code, percentOff, uses, lastDay }) {
    await admin.go('Promotions');
    await admin.follow('Create promotion');
    await admin.choose('Amount off order');
    await admin.fill({ Title: partner, Code: code, 'Percent off': percentOff, 'Total uses allowed': uses });
    await admin.fill(throughDay(lastDay));
    await admin.save();
  },
});
