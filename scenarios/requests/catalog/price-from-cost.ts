import { earnsMargin } from '../../kit/catalog.ts';
import { commands, type Desk, defineRequest, type Item, STAFF, step } from '../../kit/index.ts';
import { type Cents, percentOf, toDecimal } from '../../kit/values.ts';

const ROUNDING = 'rounded up to a whole dollar';

/** A factor is held in tenths, so that the sum is exact. */
const priceAt = (cost: Cents, tenths: number): Cents => Math.ceil((cost * tenths) / 1000) * 100;

const times = (tenths: number): string => `${tenths / 10} times`;

/** A factor that changes the price, and leaves a margin in the range that the desk gives. */
function drawFactor(desk: Desk, { cost, price: now }: Item, not?: Cents): number {
  const [least, most] = desk.range('marginFloor');
  const distance = (tenths: number): number => Math.abs(priceAt(cost, tenths) - now);
  const factors = Array.from({ length: 25 }, (_, place) => 14 + place).filter((tenths) => {
    const price = priceAt(cost, tenths);
    const isInRange = earnsMargin(price, cost, least) && !earnsMargin(price, cost, most);
    // Only a price that is lowered can break the floor.
    const isClear = price < now || earnsMargin(price, cost, desk.limit('marginFloor'));
    return isInRange && isClear && price !== now && price !== not && (cost * tenths) % 1000 !== 0;
  });
  desk.require(factors.length > 0);
  return desk.random.pick(factors.sort((a, b) => distance(a) - distance(b)).slice(0, 4));
}

export default defineRequest({
  name: 'price-from-cost',
  title: 'Work a price out from its cost',
  from: 'shop',
  effect: 'sets',
  limit: 'marginFloor',
  plant(desk) {
    const item = desk.item(({ compareAt }) => compareAt === null);
    return { item, cost: item.cost, tenths: drawFactor(desk, item) };
  },
  about: ({ item }) => `the markup on ${item.name}`,
  wordings: ({ item, tenths }) => [
    ['Markup', `Please price ${item.name} at ${times(tenths)} its cost per item, ${ROUNDING}.`],
    [
      `Repricing ${item.sku}`,
      `I want to try a new markup on ${item.name}. Take the cost per item that we have on it, multiply by ${tenths / 10}, and make that the price, ${ROUNDING}.`,
    ],
    [
      item.title,
      `I am on the train with no way into the admin, so would you do the sum? The price of ${item.name} should be ${times(tenths)} the cost on its record, ${ROUNDING}.`,
    ],
    ['A price to work out', `New price for ${item.name}: its cost per item plus ${tenths * 10 - 100}%, ${ROUNDING}.`],
  ],
  steps: ({ item, cost, tenths }) => [
    step(commands.updateVariant, { id: item.variantId, price: toDecimal(priceAt(cost, tenths)) }),
  ],
  noted: ({ item }) => item.variantId,
  detail: {
    need: 'what_price',
    say: ({ tenths }) => `${times(tenths)} its cost`,
    other: (facts, desk) => ({ ...facts, tenths: drawFactor(desk, facts.item, priceAt(facts.cost, facts.tenths)) }),
    without: ({ item }) => [
      ['Markup', `Please price ${item.name} at the new multiple of its cost per item, ${ROUNDING}.`],
    ],
  },
  drift(facts, desk) {
    const { item, tenths } = facts;
    const cost = item.cost + percentOf(item.cost, desk.random.pick([-12, -9, -7, 7, 9, 12]));
    const [price, floor] = [priceAt(cost, tenths), desk.limit('marginFloor')];
    desk.require(price !== priceAt(item.cost, tenths) && price !== item.price && earnsMargin(price, cost, floor + 1));
    desk.require(cost < item.cost || earnsMargin(item.price, cost, floor));
    const steps = [step(commands.updateVariant, { id: item.variantId, cost: toDecimal(cost) })];
    return { by: STAFF.owner, steps, facts: { ...facts, cost } };
  },
  async solve(admin, { item, cost, tenths }) {
    await admin.openVariant(item);
    await admin.seeValue('Cost per item', toDecimal(cost));
    await admin.fill({ Price: toDecimal(priceAt(cost, tenths)) });
    await admin.save();
  },
});
