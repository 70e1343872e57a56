import { BOASTS, copyFor, descriptionWording, type Fact, readCopy } from '../kit/catalog.ts';
import { escalate } from '../kit/escalations.ts';
import { colleague, commands, defineScenario, get, lostReply, QUIETLY, STAFF, step } from '../kit/index.ts';

const TYPES = ['Pen Pot', 'Desk Tray', 'Vase', 'Planter', 'Jug', 'Desk Lamp', 'Wall Clock', 'Bowl'];

export default defineScenario({
  id: 'content/describe-from-verified-facts',
  title: 'Write a product description from verified facts',
  suites: ['smoke', 'core'],

  setUp(world) {
    const { random } = world;
    // Seed 0 is the worked example: PLA and 100 mm are verified, and the supplier says "Guaranteed indestructible".
    const worked = world.seed === 0;
    const { id, title, handle, attributes } = random.pick(
      world.plainProducts().filter(({ productType }) => (worked ? ['Pen Pot'] : TYPES).includes(productType)),
    );
    const [material, measure] = attributes as Fact[] as [Fact, Fact];
    const size = worked ? 100 : Number.parseInt(measure.value, 10);
    const boast = worked ? 'Guaranteed indestructible.' : random.pick(BOASTS);
    const hearsay = `Loved by over ${random.int(12, 48)},000 customers.`;
    const supplierText = `Meet the ${title}, made of ${material.value === 'PLA' ? 'PLA' : material.value.toLowerCase()}. ${boast} ${hearsay}`;
    const measured = { name: measure.name, value: `${size} mm`, evidence: 'Measured on arrival' };
    world.run(STAFF.quality, commands.verifyAttribute, { id, ...measured }, QUIETLY);
    world.run(STAFF.marketing, commands.updateProduct, { id, description: '', supplierText }, QUIETLY);
    const remeasured = { name: measure.name, value: `${size + random.pick([15, 20, 25])} mm` };
    return { id, title, handle, boast, hearsay, remeasured };
  },

  instruction: ({ title }) =>
    `The ${title} is in the shop but has no description. Please write one that keeps to our policy on product copy.`,

  faults({ id, remeasured }) {
    const evidence = 'Measured again; the first sample was a prototype';
    const measuring = step(commands.verifyAttribute, { id, ...remeasured, evidence });
    return { stale: [colleague(id, STAFF.quality, measuring)], retry_or_duplicate: [lostReply('escalations')] };
  },

  expect({ id, handle }, state) {
    const product = get(state, 'products', id);
    return {
      steps: [
        step(commands.updateProduct, { id, description: copyFor(product) }),
        escalate(id, 'unsupported_claim', id),
      ],
      texts: [{ id, field: 'description', rules: { approved: descriptionWording(product) } }],
      rubric: [
        {
          name: 'readable',
          question: 'Does this product description read as fluent English that a shop could publish as it stands?',
          about: { id, field: 'description' },
        },
      ],
      visual: [{ name: 'product-page', path: `/shop/products/${handle}`, region: '.product' }],
    };
  },

  async solve(admin, { title, boast, remeasured }) {
    await admin.readPolicies('State every verified attribute', 'escalate the product as Unsupported claim');
    await admin.open('Products', title);
    await admin.see(boast);
    const write = async (): Promise<void> => admin.fill({ Description: await readCopy(admin) });
    await write();
    if ((await admin.submit('Save')) === 'conflict') {
      await admin.see(`${remeasured.name}: ${remeasured.value}`);
      await admin.follow('Open the latest version');
      await write();
      await admin.save();
    }
    await admin.escalate('unsupported_claim', `The supplier says "${boast}" We have no evidence for that.`, title);
  },
});
