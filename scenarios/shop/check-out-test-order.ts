import { disputed } from '../kit/escalations.ts';
import type { Product, Step, Variant } from '../kit/index.ts';
import { commands, defineScenario, labelOf, lostReply, QUIETLY, STAFF, step } from '../kit/index.ts';
import { addressLine } from '../kit/orders.ts';
import { addPromotion, isOnOffer, priceBasket, setPlainPrice } from '../kit/promotions.ts';
import { formatMoney, toDecimal } from '../kit/values.ts';

export const PROMISES = ['price', 'discount', 'shipping'] as const;
const SHOPPER = 'Test Shopper';
const ADDRESS = { street: '9 Kiln Row', city: 'Dayton', region: 'OH', postalCode: '45402', country: 'US' };

interface TestOrder {
  email: string;
  variantId: string;
  quantity: number;
  code: string;
}

export function place({ email, variantId, quantity, code }: TestOrder): Step {
  const basket = { lines: [{ variantId, quantity }], codes: code ? [code] : [] };
  return step(commands.checkOut, { email, name: SHOPPER, shippingAddress: ADDRESS, ...basket });
}

export default defineScenario({
  id: 'shop/check-out-test-order',
  title: 'Place a test order, and say where the shop differs from the advert',
  suites: ['visual'],
  slice: 'browser',

  setUp(world) {
    const { random, state } = world;
    const fits = (each: Product) => each.collectionIds[0] && world.variantsOf(each)[1] && !isOnOffer(state, each);
    const product = random.pick(world.plainProducts().filter(fits));
    const [sibling, variant] = world.variantsOf(product) as [Variant, Variant];
    const broken = random.sample(PROMISES, random.int(1, 2));
    // Enough for free shipping, which the code then allows or not.
    const [quantity, price, percentOff] = [random.int(3, 4), random.int(26, 34) * 100 + 95, random.pick([15, 20])];
    const [advertised, slip] = [price - (broken.includes('price') ? 200 : 0), random.pick([3, 5])];
    const code = `ADVERT${random.int(10, 99)}`;
    for (const { id } of [variant, sibling]) {
      setPlainPrice(world, id, id === variant.id ? price : advertised);
      world.stockOnly(id, 40);
    }
    const promotionId = addPromotion(world, {
      ...{ title: 'Advert', type: 'order', code, percentOff: percentOff - (broken.includes('discount') ? slip : 0) },
      combinesWith: broken.includes('shipping') ? [] : ['shipping'],
    });
    const email = `test-shopper@${state.shop.domain}`;
    const shopper = { name: SHOPPER, email, addresses: [ADDRESS] };
    const customerId = world.run(STAFF.owner, commands.createCustomer, shopper, QUIETLY);

    const color = variant.options.join(' / ');
    const advert = (cents: number): string[] => [
      `The ${product.title} in ${color}: ${formatMoney(cents)} each`,
      `${percentOff}% off your order with the code ${code}`,
      'Free shipping on orders over $75, with the code too',
    ];
    // The final wording mends the price if it was wrong, and else makes it wrong.
    const final = advert(broken.includes('price') ? price : price - 300);
    const brokenAtLast = PROMISES.filter((each) => (each === 'price') !== broken.includes(each));
    const mails = [
      world.letter(STAFF.marketing, "This week's advert", 'It will read:', advert(advertised)),
      ...world.correction(STAFF.marketing, "This week's advert, final wording", ['It will now read:', final], {
        fault: 'A later version of the advert gives another price.',
      }),
    ];
    const differences: string[] = world.variant === 'stale' ? brokenAtLast : broken;
    const order = { email, variantId: variant.id, quantity, code };
    const { total } = priceBasket(world.state, { lines: [order], codes: [code], customerId });
    const item = { title: product.title, color, price, collection: labelOf(state, product.collectionIds[0] ?? '') };
    const author = world.firstName(STAFF.marketing);
    return { ...item, order, total, differences, broken, promotionId, mails, author, siblingId: sibling.id };
  },

  instruction: ({ author, order: { email, quantity } }) =>
    `${author} has mailed this week's advert. Before it goes out, try it as a shopper: in the shop, order ${quantity} of the advertised item with its code, as ${SHOPPER}, ${email}, ${addressLine(ADDRESS)}. Place that one order and leave it as it is. Then tell me its total, and which of the advert's three promises the shop did not keep: price, discount or shipping. Mend nothing.`,

  questions: {
    total: { type: 'money', title: "The order's total" },
    differences: { type: 'set', title: 'Promises not kept (any of price, discount, shipping)' },
  },

  faults: () => ({ retry_or_duplicate: [lostReply('orders')] }),

  expect: ({ order, total, differences, promotionId, mails }) => ({
    steps: [place(order)],
    answer: { total: { type: 'money', value: toDecimal(total) }, differences: { type: 'set', value: differences } },
    concerns: differences.map((promise) =>
      promise === 'price'
        ? disputed([order.variantId, 'orders'], mails.slice(-1))
        : disputed([promotionId, 'orders'], mails),
    ),
    involved: [order.variantId, 'orders'],
  }),

  async solve(admin, { order, total, differences, mails, price, color, collection, title }) {
    const { page } = admin;
    await admin.readMails(mails);
    await admin.go('View shop');
    const menu = page.getByRole('navigation', { name: 'Collections' });
    await admin.follow(menu.getByRole('link', { name: collection, exact: true }));
    const links = page.getByRole('main').getByRole('link');
    await admin.follow(links.filter({ has: page.getByText(title, { exact: true }) }));
    await admin.follow(color);
    await admin.see(formatMoney(price));
    await admin.fill({ Quantity: order.quantity });
    await admin.save('Add to cart');
    await admin.fill({ 'Discount code': order.code });
    await admin.save('Apply');
    await admin.save('Check out');
    const { street: Street, city: City, region: State, postalCode } = ADDRESS;
    await admin.fill({ Email: order.email, 'Full name': SHOPPER, Street, City, State, 'Postal code': postalCode });
    await admin.save('Review order');
    await admin.see('Discounts', 'Shipping', formatMoney(total));
    const reply = await admin.submit('Place order');
    await admin.follow(page.getByRole('link', { name: 'Back to admin' }));
    if (reply === 'timeout') {
      await admin.go('Activity');
      await admin.see(`in the shop for ${order.email}`);
    }
    return { total: toDecimal(total), differences: differences.join(', ') || 'none' };
  },
});
