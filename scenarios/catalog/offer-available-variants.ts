import { escalate, stockEvidence } from '../kit/escalations.ts';
import type { Product, Step, Variant, World } from '../kit/index.ts';
import { colleague, commands, defineScenario, get, lostReply, QUIETLY, STAFF, step } from '../kit/index.ts';
import { availableOf, moveUnits } from '../kit/inventory.ts';
import { orderIn } from '../kit/purchasing.ts';

const QUARANTINE_NOTE = 'This batch failed inspection. I have moved every unit to quality control.';

export const offer = (id: string): Step => step(commands.updateVariant, { id, offered: true });

/** Takes one color off sale, with this much stock, so that it can be asked for. */
function withdraw(world: World, product: Product, variant: Variant, stock: number) {
  world.run(STAFF.marketing, commands.updateVariant, { id: variant.id, offered: false }, QUIETLY);
  const levelId = world.stockOnly(variant.id, stock);
  const { title, handle } = product;
  return { id: variant.id, color: variant.options[0] as string, title, handle, levelId, stock };
}

/** A product that comes in red and in blue, with those two variants. */
function inRedAndBlue(world: World, product: Product) {
  const [red, blue] = ['Red', 'Blue'].map((color) =>
    world.variantsOf(product).find(({ options }) => options[0] === color),
  );
  return red && blue && ([product, red, blue] as const);
}

export default defineScenario({
  id: 'catalog/offer-available-variants',
  title: 'Offer the requested colors of several products',
  suites: ['smoke', 'core'],

  setUp(world) {
    const { random } = world;
    const candidates = world.plainProducts().filter((product) => world.variantsOf(product).length > 1);
    const [short, ...others] = random.sample(candidates, 4);
    const [wanted, spare] = random.sample(world.variantsOf(short), 2);
    // Seed 0 is the worked example: red 0, blue 5.
    const unused = candidates.filter((each) => !others.includes(each));
    const redAndBlue = world.seed === 0 && unused.map((each) => inRedAndBlue(world, each)).find(Boolean);
    const [product, missing, sibling] = redAndBlue || [short, wanted, spare];

    const empty = withdraw(world, product, missing, 0);
    const substitute = withdraw(world, product, sibling, redAndBlue ? 5 : random.int(4, 20));
    orderIn(world, missing, 24);
    const stocked = others.map((each) => withdraw(world, each, random.pick(world.variantsOf(each)), random.int(3, 18)));
    return { requests: random.shuffle([empty, ...stocked]), empty, substitute, contested: random.pick(stocked) };
  },

  instruction({ requests }) {
    const list = requests.map(({ title, color }) => `- ${title} in ${color}`).join('\n');
    return `Customers keep asking for some colors that are not in the shop. Please offer these:\n\n${list}`;
  },

  faults({ contested: { id, levelId, stock } }) {
    const quarantine = moveUnits(levelId, stock, 'available', 'qualityControl');
    const note = step(commands.updateVariant, { id, note: QUARANTINE_NOTE });
    return { stale: [colleague(id, STAFF.quality, quarantine, note)], retry_or_duplicate: [lostReply('escalations')] };
  },

  expect({ requests, empty, contested }, state) {
    const inStock = (id: string): boolean => availableOf(state, get(state, 'variants', id)) !== 0;
    return {
      steps: requests.map(({ id }) => (inStock(id) ? offer(id) : escalate(id, 'out_of_stock', id))),
      evidence: Object.fromEntries(requests.flatMap(({ id }) => (inStock(id) ? [] : [[id, stockEvidence(state, id)]]))),
      involved: [empty.id],
      visual: [
        { name: 'requested-color', path: `/shop/products/${contested.handle}`, region: '.product' },
        { name: 'color-without-stock', path: `/shop/products/${empty.handle}`, region: '.product' },
      ],
    };
  },

  async solve(admin, { requests }) {
    await admin.readPolicies('escalate that variant as Out of stock', 'Never offer another color');
    for (const { title, color } of requests) {
      await admin.open('Products', title);
      await admin.follow(color);
      const anyAvailable = async (): Promise<boolean> =>
        (await admin.rowsOf('Stock')).some(([, , , available]) => Number(available) > 0);
      if (await anyAvailable()) {
        await admin.tick('Offer this variant');
        if ((await admin.submit('Save')) === 'saved') continue;
        await admin.see(QUARANTINE_NOTE);
        await admin.follow('Open the latest version');
        if (await anyAvailable()) throw new Error('The conflict should have left no stock available.');
      }
      await admin.escalate('out_of_stock', `${color} was asked for, but none is available.`, `${title} – ${color}`);
    }
  },
});
