import type { z } from 'zod';
import { colleague, commands, defineScenario, QUIETLY, rows, STAFF, step, type Variant } from '../kit/index.ts';
import { openOrder } from '../kit/orders.ts';
import { type DiscountClass, leaveRunningPromotions } from '../kit/promotions.ts';
import { fill, quietVariants } from '../kit/stockroom.ts';
import { addDays, fromLocal, humanize, percentOf, toDecimal } from '../kit/values.ts';

type Terms = z.input<typeof commands.createPromotion.input>;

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
    const midnight = (days: number): string =>
      fromLocal(addDays(world.today, days), '00:00', world.state.shop.timeZone);
    const variants = quietVariants(world, 3);
    const bought = variants[0] as Variant;
    // Either discount alone leaves a margin on this cost, and any two together do not.
    world.run(
      STAFF.owner,
      commands.updateVariant,
      { id: bought.id, cost: toDecimal(percentOf(bought.price, 45)) },
      QUIETLY,
    );
    fill(world, bought.id, 30);

    const [club, otherClub] = random.sample(CLUBS, 2);
    const [salePercent, codePercent] = [random.pick([40, 45]), random.pick([30, 35])];
    const code = `${club.toUpperCase()}${codePercent}`;
    const shared = { startsAt: midnight(0), endsAt: midnight(random.int(10, 25)) };
    const offer = (other: DiscountClass, wording: string, terms: Pick<Terms, 'title' | 'type'> & Partial<Terms>) => {
      const combinesWith: DiscountClass[] = [other, 'shipping'];
      const id = world.run(STAFF.marketing, commands.createPromotion, { ...shared, ...terms, combinesWith });
      return { id, title: terms.title, other, wording };
    };
    const productIds = variants.map(({ productId }) => productId);
    const sale = offer('order', `${salePercent}% off three products`, {
      title: 'End-of-line clearance',
      type: 'products',
      percentOff: salePercent,
      productIds,
    });
    const coupon = offer('product', `${codePercent}% off the order with the code ${code}`, {
      title: `${club} club`,
      type: 'order',
      percentOff: codePercent,
      code,
    });
    const smallCode = `${otherClub.toUpperCase()}5`;
    const bystander = offer('product', `5% off the order with the code ${smallCode}`, {
      title: `${otherClub} club`,
      type: 'order',
      percentOff: 5,
      code: smallCode,
    });
    const [culprit, innocent] = random.shuffle([sale, coupon]) as [typeof sale, typeof sale];

    const lines = random
      .shuffle([sale, coupon, bystander])
      .map((each) => approval(each.title, each.wording, each.other, each !== culprit));
    const mail = world.letter(
      STAFF.owner,
      'Approved offers for this month',
      'For the record, these are the terms that I approved:',
      lines,
    );
    const buyer = random.pick(rows(world.state.customers).filter((each) => each.addresses.length > 0));
    const order = world.order(buyer.id, bought.id, 1, [code]);
    return {
      culprit,
      innocent,
      bystander,
      mail,
      order,
      basket: { customerId: buyer.id, lines: [{ variantId: bought.id, quantity: 5 }], codes: [smallCode] },
      productId: bought.productId,
      endsAt: shared.endsAt,
      extended: midnight(30),
      lastDay: addDays(world.today, 30),
    };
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
