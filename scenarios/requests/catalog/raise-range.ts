import { CURATED } from '../../kit/catalog.ts';
import type { Desk, Product } from '../../kit/index.ts';
import { commands, defineRequest, labelOf, rows, STAFF, step } from '../../kit/index.ts';
import { addDays, type Cents, formatLongDate, toDecimal, unique } from '../../kit/values.ts';
import { openProduct } from './listings.ts';

const [FEWEST, MOST] = [15, 40];
const PERCENTS = [4, 5, 6, 7, 8];
const BUYERS = ['the Tern Hotel', 'Larkspur Interiors', 'the Ropewalk Inn', 'Halyard House'];

const ROUNDING = 'If a new price is not a multiple of 10 cents, round it up to the next one.';
const EXCEPTION = 'except where a staff note says that a quote of ours still stands';

const raised = (price: Cents, percent: number): Cents => Math.ceil((price * (100 + percent)) / 1000) * 10;

/** The ways to name a range that no other request can change: by type, or by vendor and collection. */
function rangesIn({ state }: Desk): { name: string; members: Product[] }[] {
  const all = rows(state.products);
  const named = (field: 'productType' | 'vendor'): string[] => unique(all.map((each) => each[field])).filter(Boolean);
  const collections = rows(state.collections).filter(({ title }) => !CURATED.includes(title));
  return [
    ...named('productType').map((type) => ({
      name: `products of the type ${type}`,
      members: all.filter(({ productType }) => productType === type),
    })),
    ...named('vendor').flatMap((vendor) =>
      collections.map(({ id, title }) => ({
        name: `products from ${vendor} in the ${title} collection`,
        members: all.filter((each) => each.vendor === vendor && each.collectionIds.includes(id)),
      })),
    ),
  ];
}

function quoteNote({ random, today }: Desk, stands: boolean): string {
  const until = formatLongDate(addDays(today, random.int(30, 60)));
  const fate = stands ? `The quote stands through ${until}.` : 'They have turned it down, so the quote is void.';
  return `Quoted to ${random.pick(BUYERS)} at this price. ${fate}`;
}

export default defineRequest({
  name: 'raise-range',
  title: "Raise a whole range's prices, except those that were quoted",
  from: 'shop',
  effect: 'sets',
  once: 'day',
  long: true,
  plant(desk) {
    const { world, random } = desk;
    const onSale = (members: Product[]): Product[] => members.filter(({ status }) => status === 'active');
    const variantsIn = (members: Product[]) => onSale(members).flatMap((each) => world.variantsOf(each));
    const fits = ({ members }: { members: Product[] }): boolean => {
      const variants = variantsIn(members);
      const hasRoom = variants.every(
        ({ price, compareAt }) => !compareAt || compareAt > raised(price, Math.max(...PERCENTS)),
      );
      return variants.length >= FEWEST && variants.length <= MOST && hasRoom && desk.canSpare(members);
    };
    const { name, members } = desk.require(random.shuffle(rangesIn(desk)).find(fits));
    for (const { id } of members) desk.claimProduct(id);
    const variants = variantsIn(members);
    // Where no quote stands, raising them all is right.
    const standing = random.chance(0.3) ? 0 : random.int(1, 3);
    const quoted = random.sample(variants, standing + random.int(1, 2)).map(({ id }) => id);
    for (const [place, id] of quoted.entries())
      world.run(STAFF.marketing, commands.updateVariant, { id, note: quoteNote(desk, place < standing) });
    const lines = variants.filter(({ id }) => !quoted.slice(0, standing).includes(id));
    return { name, products: onSale(members), lines, quoted, percent: random.pick(PERCENTS) };
  },
  about: ({ name }) => `the price rise on ${name}`,
  wordings: ({ name, percent }) => [
    [
      'Price rise',
      `Please put up all active ${name} by ${percent}%: every variant, offered or not, ${EXCEPTION}. ${ROUNDING}`,
    ],
    [
      'A bigger job, sorry',
      `Freight has crept up all year and we have swallowed it, but no longer.\n\n- Which: active ${name}, with all their variants, offered or not\n- Prices up ${percent}%, ${EXCEPTION}\n- ${ROUNDING}\n- Compare-at prices stay`,
    ],
    [
      `Up ${percent}%`,
      `Could you add ${percent}% to the price of each variant of our ${name}, ${EXCEPTION}? That includes variants that are not offered, but not drafts or archived products. ${ROUNDING}`,
    ],
  ],
  steps: ({ lines, percent }) => [
    step(commands.bulkUpdateVariants, {
      items: lines.map(({ id, price }) => ({ id, price: toDecimal(raised(price, percent)) })),
    }),
  ],
  detail: {
    need: 'other',
    say: ({ percent }) => `${percent}% on the old prices`,
    other: (facts, { random }) => ({
      ...facts,
      percent: random.pick(PERCENTS.filter((each) => each !== facts.percent)),
    }),
    without: ({ name }) => [
      [
        'Price rise',
        `Please put up all active ${name} by the same percentage: every variant, offered or not, ${EXCEPTION}. ${ROUNDING}`,
      ],
    ],
  },
  drift(facts, desk) {
    const { id } = desk.random.pick(facts.lines.filter((each) => !facts.quoted.includes(each.id)));
    const lines = facts.lines.filter((each) => each.id !== id);
    const steps = [step(commands.updateVariant, { id, note: quoteNote(desk, true) })];
    return { by: STAFF.marketing, steps, facts: { ...facts, lines } };
  },
  async solve(admin, { products, lines, percent }, state) {
    for (const product of products) {
      const own = lines.filter(({ productId }) => productId === product.id);
      if (own.length === 0) continue;
      await openProduct(admin, product);
      await admin.follow('Edit all');
      for (const { id, price } of own)
        await admin.fill({ [`Price: ${labelOf(state, id)}`]: toDecimal(raised(price, percent)) });
      await admin.save();
    }
  },
});
