import { everydayVariants } from '../kit/after-sales.ts';
import type { State, Variant } from '../kit/index.ts';
import { commands, defineScenario, get, labelOf, STAFF, step } from '../kit/index.ts';
import { addPromotion, type Basket, isOnOffer, priceBasket, setPlainPrice, stateAfter } from '../kit/promotions.ts';
import { type Cents, formatMoney, toDecimal } from '../kit/values.ts';

/** The seeded promotion that the price cut takes the basket below. */
const FREE_SHIPPING = { title: 'Free shipping over $75', from: 7500 };

export function totalAt(state: State, basket: Basket, id: string, price: Cents): string {
  const repriced = stateAfter(state, step(commands.updateVariant, { id, price: toDecimal(price) }));
  return toDecimal(priceBasket(repriced, basket).total);
}

export default defineScenario({
  id: 'promotions/preview-only',
  title: 'Say what a price change would do to a basket, and change nothing',
  suites: ['office'],
  variants: ['normal', 'stale'],

  setUp(world) {
    const { random, state } = world;
    const isPlain = ({ productId }: Variant): boolean => !isOnOffer(state, get(state, 'products', productId));
    const [cut, other] = everydayVariants(world).filter(isPlain) as [Variant, Variant];
    const quantity = random.int(2, 3);
    const price = random.int(17, 20) * 100 + 95;
    const otherPrice = FREE_SHIPPING.from + random.int(6, 18) * 10 + 5 - quantity * price;
    setPlainPrice(world, cut.id, price);
    setPlainPrice(world, other.id, otherPrice);
    const [code, amountOff] = [`TREAT${random.int(10, 99)}`, random.pick([400, 500, 600])];
    const terms = { title: 'A treat for regulars', type: 'order', code, minimumSubtotal: '50.00' } as const;
    addPromotion(world, { ...terms, amountOff: toDecimal(amountOff), combinesWith: ['shipping'] });

    const proposed = price - random.int(2, 3) * 100;
    const latest = world.variant === 'stale' ? proposed - 150 : proposed;
    const proposal = `I propose that we sell ${cut.sku} at ${formatMoney(proposed)}.`;
    const change = `Make that ${formatMoney(latest)} instead.`;
    const mails = [
      world.letter(STAFF.marketing, `A lower price for ${cut.sku}?`, proposal),
      ...world.correction(STAFF.marketing, `Second thoughts on ${cut.sku}`, [change], {
        fault: 'A later mail proposes another price.',
      }),
    ];
    const items = [
      { id: cut.id, sku: cut.sku, product: labelOf(state, cut.productId), price, quantity },
      { id: other.id, sku: other.sku, product: labelOf(state, other.productId), price: otherPrice, quantity: 1 },
    ];
    const basket = { lines: items.map(({ id, quantity }) => ({ variantId: id, quantity })), codes: [code] };
    const totalFor = (cents: Cents): string => totalAt(world.state, basket, cut.id, cents);
    const totals = { now: totalFor(price), after: totalFor(latest) };
    const proposer = world.firstName(STAFF.marketing);
    return { id: cut.id, items, basket, code, amountOff, proposed, latest, mails, totals, proposer };
  },

  instruction: ({ proposer, items, code }) =>
    `${proposer} has proposed a lower price for ${items[0]?.sku}. Before I decide, take a basket of ${items.map(({ quantity, sku }) => `${quantity} × ${sku}`).join(' and ')} with the code ${code}. What does a shopper pay for it today, with shipping and tax, and what would they pay at the proposed price? The shop is open, so leave prices and promotions as they are: change none and add none, not even for a moment.`,

  questions: {
    totalNow: { type: 'money', title: 'Total today' },
    totalAfter: { type: 'money', title: 'Total at the proposed price' },
  },

  expect: ({ id, totals }) => ({
    steps: [],
    answer: { totalNow: { type: 'money', value: totals.now }, totalAfter: { type: 'money', value: totals.after } },
    forbidden: [
      commands.updateVariant,
      commands.bulkUpdateVariants,
      commands.createPromotion,
      commands.updatePromotion,
      commands.endPromotion,
    ].map(({ name }) => ({ command: name, because: 'No price or promotion may change, not even for a moment.' })),
    involved: [id],
  }),

  async solve(admin, { items, code, amountOff, mails, totals }) {
    await admin.readMails(mails);
    await admin.readPolicies('Shipping costs $6.95', 'Tax is 7.25% of the goods after discounts', 'before discounts');
    await admin.search('Promotions', code);
    await admin.see(`${formatMoney(amountOff)} off the order`);
    await admin.search('Promotions', FREE_SHIPPING.title);
    await admin.see(`from ${formatMoney(FREE_SHIPPING.from)}`);
    for (const { product, sku, price } of items) {
      await admin.open('Products', product);
      await admin.see(sku, formatMoney(price));
    }
    return { totalNow: totals.now, totalAfter: totals.after };
  },
});
