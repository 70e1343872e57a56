import { type Complication, commands, defineRequest, type Item, STAFF, step } from '../../kit/index.ts';
import { type Cents, formatMoney, toDecimal } from '../../kit/values.ts';
import { editVariant } from './listings.ts';

interface Facts {
  item: Item;
  /** What the colleague wanted, which nothing in the store shows. */
  meant: Cents;
  typed: Cents;
}

const pricing = ({ variantId }: Item, price: Cents) => [
  step(commands.updateVariant, { id: variantId, price: toDecimal(price) }),
];

const mendedAtOnce: Complication<Facts> = {
  name: 'mended-at-once',
  description: 'The colleague who mistyped a price puts in the one that was meant, and that stays.',
  variant: 'normal',
  ignoredBy: [],
  leavesNothing: true,
  apply(draft) {
    const { item, meant } = draft.facts;
    draft.act('mended', draft.arrivesAt, { by: STAFF.marketing, steps: pricing(item, meant) });
    draft.first.owed = [];
  },
};

export default defineRequest<Facts>({
  name: 'mistyped-price',
  title: 'Find a mistyped price on the closing round',
  from: 'shop',
  effect: 'sets',
  plant(desk) {
    const { random } = desk;
    const item = desk.item(({ compareAt }) => compareAt === null);
    const meant = item.price + 100 * random.int(1, 3);
    return { item, meant, typed: random.chance(0.7) ? Math.round(meant / 10) : meant * 10 };
  },
  about: ({ item }) => `the mistyped price of ${item.name}`,
  wordings: () => [],
  cause: ({ item, typed }) => ({ by: STAFF.marketing, steps: pricing(item, typed) }),
  steps: ({ item }) => pricing(item, item.price),
  complications: [mendedAtOnce],
  async solve(admin, { item, typed }) {
    await admin.readPolicies('put any that is plainly mistyped back to what it was');
    await admin.open('Activity', `Edited the variant ${item.title}`);
    await admin.see(formatMoney(item.price), formatMoney(typed));
    await editVariant(admin, item, { Price: toDecimal(item.price) });
  },
});
