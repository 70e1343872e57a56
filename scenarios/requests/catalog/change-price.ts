import { commands, type Desk, defineRequest, type Item, step } from '../../kit/index.ts';
import { type Cents, formatMoney, toDecimal } from '../../kit/values.ts';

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
      `${item.sku} goes from ${formatMoney(item.price)} to ${formatMoney(price)}. Just that one.`,
    ],
    ['Quick one', `Could you make ${item.name} ${formatMoney(price)} in the shop?`],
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
  async solve(admin, { item, price }) {
    await admin.openVariant(item);
    await admin.fill({ Price: toDecimal(price) });
    await admin.save();
  },
});
