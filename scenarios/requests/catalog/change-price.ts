import { earnsMargin } from '../../kit/catalog.ts';
import { commands, type Desk, defineRequest, type Item, STAFF, step } from '../../kit/index.ts';
import { type Cents, formatMoney, toDecimal } from '../../kit/values.ts';
import { editVariant } from './listings.ts';

/** A price that ends in .95 or .50, and whose margin is in the range that the desk gives. */
function drawPrice(desk: Desk, { price: now, cost }: Item, not?: Cents): Cents {
  const [least, most] = desk.range('marginFloor').map((margin) => cost / (1 - margin / 100)) as [number, number];
  const prices = Array.from({ length: Math.ceil(most / 100) }, (_, dollars) => [dollars * 100 + 50, dollars * 100 + 95])
    .flat()
    .filter((price) => price >= least && price <= most && price !== now && price !== not)
    // Only a price that is lowered can break the floor.
    .filter((price) => price < now || cost <= price * (1 - desk.limit('marginFloor') / 100))
    .sort((a, b) => Math.abs(a - now) - Math.abs(b - now));
  desk.require(prices.length > 0);
  return desk.random.pick(prices.slice(0, 8));
}

export default defineRequest({
  name: 'change-price',
  title: "Change a variant's price",
  from: 'shop',
  effect: 'sets',
  limit: 'marginFloor',
  plant(desk) {
    const item = desk.item(({ compareAt }) => compareAt === null);
    return { item, price: drawPrice(desk, item) };
  },
  about: ({ item }) => `the new price of ${item.name}`,
  wordings: ({ item, price }) => [
    ['Price change', `Please put ${item.name} at ${formatMoney(price)}.`],
    [
      item.title,
      `I have been looking at what others charge, and ${item.name} should sell for ${formatMoney(price)} from now on.`,
    ],
    [
      `New price for ${item.sku}`,
      `${item.sku}, ${item.name}, goes from ${formatMoney(item.price)} to ${formatMoney(price)}. Just that one.`,
    ],
    [
      'Quick one',
      `Back from the trade show, with sore feet and a bag of catalogs. Before I forget: could you make the price of ${item.name} ${formatMoney(price)}?`,
    ],
  ],
  steps: ({ item, price }) => [step(commands.updateVariant, { id: item.variantId, price: toDecimal(price) })],
  noted: ({ item }) => item.variantId,
  detail: {
    need: 'what_price',
    say: ({ price }) => formatMoney(price),
    other: ({ item, price }, desk) => ({ item, price: drawPrice(desk, item, price) }),
    without: ({ item }) => [
      ['Price change', `Please change the price of ${item.name}.`],
      [item.title, `I have settled on a new price for ${item.name}. Could you put it in?`],
    ],
    slip: ({ item, price }) => ({ item, price: Math.round(price / 10) }),
    sibling({ item: leader }, desk) {
      const item = desk.item(
        ({ cost, price, compareAt }) => compareAt === null && price === leader.price && (cost ?? 0) <= leader.cost,
      );
      return ({ price }) => ({ item, price });
    },
  },
  // The cost goes up as far as today's price can bear, which is clearly too far for the new one.
  obstacle({ item, price }, desk) {
    const floor = desk.limit('marginFloor');
    const cost = Math.floor((item.price * (100 - floor)) / 100);
    desk.require(cost > item.cost && cost <= item.cost * 1.4 && !earnsMargin(price, cost, floor - 1.5));
    return {
      by: STAFF.owner,
      steps: [step(commands.updateVariant, { id: item.variantId, cost: toDecimal(cost) })],
      because: `Its cost has gone up to ${formatMoney(cost)}, and no price may be lowered below the margin floor of ${floor}%.`,
    };
  },
  solve: (admin, { item, price }) => editVariant(admin, item, { Price: toDecimal(price) }),
});
