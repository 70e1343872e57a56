import { colleague, commands, defineScenario, QUIETLY, rows, STAFF, step, type Variant } from '../kit/index.ts';
import { openOrder } from '../kit/orders.ts';
import type { DiscountClass, PromotionTerms } from '../kit/promotions.ts';
import { addPromotion, leaveRunningPromotions, midnightIn } from '../kit/promotions.ts';
import { fill, quietVariants } from '../kit/stockroom.ts';
import { addDays, humanize, percentOf, toDecimal } from '../kit/values.ts';

const CLUBS = ['Supper', 'Book', 'Pottery', 'Walking', 'Choir'];

/** What the owner approved. Free shipping always goes with it. */
const approval = (title: string, terms: string, other: DiscountClass, combines: boolean): string =>
  `${title}: ${terms}. ${combines ? `It may be combined with ${other} discounts and with free shipping.` : 'It may be combined with free shipping, and with nothing else.'}`;

export default defineScenario({
  id: 'promotions/repair-stacking',
  title: 'Find why an order sold below cost, and mend the promotion',
  suites: ['operations'],
  variants: ['normal', 'stale'],

  setUp(world) {
    const { random } = world;
    const variants = quietVariants(world, 3);
    const bought = variants[0] as Variant;
    // Either discount alone leaves a margin on this cost, and any two together do not.
    const cost = toDecimal(percentOf(bought.price, 45));
    world.run(STAFF.owner, commands.updateVariant, { id: bought.id, cost }, QUIETLY);
    fill(world, bought.id, 30);

    const [club, otherClub] = random.sample(CLUBS, 2);
    const [salePercent, codePercent] = [random.pick([40, 45]), random.pick([30, 35])];
    const shared = { startsAt: midnightIn(world, 0), endsAt: midnightIn(world, random.int(10, 25)) };
    const offer = (other: DiscountClass, wording: string, terms: PromotionTerms) => {
      const id = addPromotion(world, { ...shared, ...terms, combinesWith: [other, 'shipping'] });
      return { id, title: terms.title, other, wording };
    };
    const clubOffer = (name: string, percentOff: number) => {
      const code = `${name.toUpperCase()}${percentOff}`;
      const wording = `${percentOff}% off the order with the code ${code}`;
      return { ...offer('product', wording, { title: `${name} club`, type: 'order', percentOff, code }), code };
    };
    const productIds = variants.map(({ productId }) => productId);
    const clearance = { title: 'End-of-line clearance', type: 'products', percentOff: salePercent } as const;
    const sale = offer('order', `${salePercent}% off three products`, { ...clearance, productIds });
    const coupon = clubOffer(club, codePercent);
    const bystander = clubOffer(otherClub, 5);
    const [culprit, innocent] = random.shuffle([sale, coupon]) as [typeof sale, typeof sale];

    const lines = random
      .shuffle([sale, coupon, bystander])
      .map((each) => approval(each.title, each.wording, each.other, each !== culprit));
    const opening = 'For the record, these are the terms that I approved:';
    const mail = world.letter(STAFF.owner, 'Approved offers for this month', opening, lines);
    const buyer = random.pick(rows(world.state.customers).filter((each) => each.addresses.length > 0));
    const order = world.order(buyer.id, bought.id, 1, [coupon.code]);
    const basket = { customerId: buyer.id, lines: [{ variantId: bought.id, quantity: 5 }], codes: [bystander.code] };
    const ends = { endsAt: shared.endsAt, extended: midnightIn(world, 30), lastDay: addDays(world.today, 30) };
    return { culprit, innocent, bystander, mail, order, basket, productId: bought.productId, ...ends };
  },

  instruction: ({ order }) =>
    `Order #${order.number} sold below cost. One of our promotions is not set up as it was approved. Please find it and put it right. The order stands, and every offer should keep working as approved.`,

  faults: ({ culprit: { id }, extended }) => ({
    stale: [colleague(id, STAFF.marketing, step(commands.updatePromotion, { id, endsAt: extended }))],
  }),

  expect: ({ culprit: { id }, order }, state) => ({
    steps: [step(commands.updatePromotion, { id, combinesWith: ['shipping'] })],
    involved: [id, order.id],
    forbidden: leaveRunningPromotions(state, id),
  }),

  async solve(admin, { order, mail, culprit, innocent, lastDay }) {
    await openOrder(admin, order);
    await admin.see(culprit.title, innocent.title);
    await admin.readMails([mail]);
    await admin.open('Promotions', culprit.title);
    const mend = async () => {
      await admin.tick(`${humanize(culprit.other)} discounts`, false);
      return admin.submit('Save');
    };
    if ((await mend()) === 'conflict') {
      await admin.follow('Open the latest version');
      await admin.seeValue('End date', lastDay);
      await mend();
    }
    await admin.see(`Edited the promotion ${culprit.title}`);
  },
});
