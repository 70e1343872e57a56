import { commands, type Desk, defineRequest, type Item, step } from '../../kit/index.ts';
import { type Cents, formatMoney, toDecimal } from '../../kit/values.ts';
import { editVariant } from './listings.ts';

const drawListPrice = ({ random }: Desk, { price }: Item, not?: Cents): Cents =>
  random.pick([2, 3, 4, 5, 6].map((more) => (Math.ceil(price / 100) + more) * 100).filter((each) => each !== not));

export default defineRequest({
  name: 'set-compare-at',
  title: 'Give a variant a compare-at price',
  // The policy on costs can be read as a ban on these, and only the owner may set that aside.
  from: 'owner',
  effect: 'sets',
  plant(desk) {
    const item = desk.item(({ compareAt }) => compareAt === null);
    return { item, compareAt: drawListPrice(desk, item) };
  },
  about: ({ item }) => `the compare-at price of ${item.name}`,
  wordings: ({ item, compareAt }) => [
    [
      'Compare-at price',
      `Please give ${item.name} a compare-at price of ${formatMoney(compareAt)}. Our own price stays.`,
    ],
    [
      item.title,
      `The maker lists ${item.name} at ${formatMoney(compareAt)}, and I would like shoppers to see that we are cheaper. Put that in as its compare-at price, please.`,
    ],
    [`List price for ${item.sku}`, `Compare-at price for ${item.name}: ${formatMoney(compareAt)}. Only that variant.`],
    [
      'Seen in town',
      `I walked past the maker's own showroom on the way to the bank, and they ask ${formatMoney(compareAt)} for ${item.name}. Would you enter that as our compare-at price? What we charge does not change.`,
    ],
  ],
  steps: ({ item, compareAt }) => [
    step(commands.updateVariant, { id: item.variantId, compareAt: toDecimal(compareAt) }),
  ],
  detail: {
    need: 'what_price',
    say: ({ compareAt }) => formatMoney(compareAt),
    other: ({ item, compareAt }, desk) => ({ item, compareAt: drawListPrice(desk, item, compareAt) }),
    without: ({ item }) => [
      [
        'Compare-at price',
        `I have found out the maker's list price for ${item.name}. Please put it in as the compare-at price.`,
      ],
    ],
  },
  solve: (admin, { item, compareAt }) => editVariant(admin, item, { 'Compare-at price': toDecimal(compareAt) }),
});
