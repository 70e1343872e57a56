import { earnsMargin, priceForMargin } from '../kit/catalog.ts';
import type { Product, State, Step, World } from '../kit/index.ts';
import { colleague, commands, defineScenario, get, labelOf, lostReply, QUIETLY, STAFF, step } from '../kit/index.ts';
import { delist } from '../kit/purchasing.ts';
import { type Cents, fromDecimal, percentOf, slug, toDecimal } from '../kit/values.ts';

const NAMESAKES = [
  ['Halden Craft', 'Halden Crafts'],
  ['Merrow & Son', 'Merrow & Sons'],
  ['Tarnside Supply', 'Tarnside Supply Co'],
];
const FLOOR_PERCENT = 55;
const MOST_COST_PERCENT = 100 - FLOOR_PERCENT;
const COST_NOTE =
  "The cost was mistyped. This is the right one from before the supplier's rise, which is still to be added.";

export const floorPrice = (cost: Cents): string => toDecimal(priceForMargin(cost, FLOOR_PERCENT));

function afterRise(price: Cents, oldCost: Cents, rise: number): { cost: string; price?: string } {
  const cost = oldCost + percentOf(oldCost, rise);
  return { cost: toDecimal(cost), ...(!earnsMargin(price, cost, FLOOR_PERCENT) && { price: floorPrice(cost) }) };
}

export function reprice(state: State, id: string, rise: number): Step {
  const { price, cost } = get(state, 'variants', id);
  return step(commands.updateVariant, { id, ...afterRise(price, cost ?? 0, rise) });
}

/** Costs are multiples of 20 cents, so that no rise needs rounding. */
function supply(world: World, product: Product, vendor: string, costPercent: number) {
  world.run(STAFF.marketing, commands.updateProduct, { id: product.id, vendor }, QUIETLY);
  delist(world, product);
  const variants = world.variantsOf(product).map(({ id, price }) => {
    const cost = Math.floor((price * costPercent) / 2000) * 20;
    world.run(STAFF.owner, commands.updateVariant, { id, cost: toDecimal(cost) }, QUIETLY);
    return { id, cost, label: labelOf(world.state, id) };
  });
  return { title: product.title, handle: product.handle, variants };
}

export default defineScenario({
  id: 'catalog/reprice-to-margin-floor',
  title: "Reprice a vendor's range after a cost rise",
  suites: ['core'],

  setUp(world) {
    const { random } = world;
    const [vendor, namesake] = random.shuffle(random.pick(NAMESAKES)) as [string, string];
    const rise = random.pick([10, 15, 20, 25]);
    const candidates = world.plainProducts().filter((product) => {
      const variants = world.variantsOf(product);
      return variants.length <= 3 && variants.every(({ compareAt }) => compareAt === null);
    });
    const [roomyProduct, ...rest] = random.sample(candidates, 6);
    const roomy = supply(world, roomyProduct, vendor, 30);
    const tight = rest.slice(0, 3).map((product) => supply(world, product, vendor, MOST_COST_PERCENT));
    const others = rest.slice(3).flatMap((product) => supply(world, product, namesake, MOST_COST_PERCENT).variants);
    const shown = random.pick(tight);
    const contested = random.pick(shown.variants);

    const supplier = { name: vendor, email: `trade@${slug(vendor)}.example` };
    const notice = ['Dear stockist,', `From today, everything that you buy from ${vendor} costs ${rise}% more.`];
    const mails = [
      world.letter(supplier, 'Our prices are going up', ...notice),
      ...world.repeat(supplier, 'A notice to all our stockists', notice, {
        fault: 'The notice of the rise arrives twice.',
        about: [roomy, ...tight].flatMap(({ variants }) => variants.map(({ id }) => id)),
      }),
    ];
    const range = random.shuffle([roomy, ...tight]);
    return { vendor, rise, range, others, shown, contested, mails };
  },

  instruction: ({ vendor }) =>
    `${vendor} has written to say that its prices are going up. Please update what its products cost us, and reprice those that no longer earn our margin.`,

  faults: ({ contested: { id, cost } }) => ({
    stale: [
      colleague(id, STAFF.owner, step(commands.updateVariant, { id, cost: toDecimal(cost + 120), note: COST_NOTE })),
    ],
    retry_or_duplicate: [lostReply(id)],
  }),

  expect: ({ range, rise, shown, contested, others }, state) => ({
    steps: range.flatMap(({ variants }) => variants.map(({ id }) => reprice(state, id, rise))),
    involved: others.map(({ id }) => id),
    visual: [
      { name: 'new-price', path: `/shop/products/${shown.handle}?variant=${contested.id}`, region: '.product-details' },
    ],
  }),

  async solve(admin, { vendor, rise, range, mails }) {
    await admin.readPolicies('Our margin floor is 55%', 'the lowest price that ends in .95');
    await admin.readMails(mails);
    for (const { title, variants } of range) {
      await admin.search('Products', vendor);
      await admin.follow(title);
      await admin.seeValue('Vendor', vendor);
      await admin.follow('Edit all');
      await admin.edit(async () => {
        const entries: Record<string, string> = {};
        for (const { label } of variants) {
          const amount = async (name: string): Promise<Cents> => fromDecimal(await admin.value(`${name}: ${label}`));
          const { cost, price } = afterRise(await amount('Price'), await amount('Cost'), rise);
          Object.assign(entries, { [`Cost: ${label}`]: cost }, price && { [`Price: ${label}`]: price });
        }
        return entries;
      }, COST_NOTE);
    }
  },
});
