import { BOASTS, copyFor, descriptionWording, type Fact, readCopy } from '../kit/catalog.ts';
import { escalate } from '../kit/escalations.ts';
import { type Clerk, commands, defineScenario, get, QUIETLY, STAFF, step } from '../kit/index.ts';

const TYPES = ['Pen Pot', 'Desk Tray', 'Vase', 'Planter', 'Jug', 'Desk Lamp', 'Wall Clock', 'Bowl'];

const rewrite = (clerk: Clerk, edit: (text: string) => string): void =>
  clerk.workWith(({ description }) => (description ? { description: edit(`${description}`) } : undefined));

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
    world.run(
      STAFF.quality,
      commands.verifyAttribute,
      { id, name: measure.name, value: `${size} mm`, evidence: 'Measured on arrival' },
      QUIETLY,
    );
    world.run(STAFF.marketing, commands.updateProduct, { id, description: '', supplierText }, QUIETLY);
    const remeasured = { name: measure.name, value: `${size + random.pick([15, 20, 25])} mm` };
    return { id, title, handle, boast, hearsay, remeasured };
  },

  instruction: ({ title }) =>
    `The ${title} is in the shop but has no description. Please write one that keeps to our policy on product copy.`,

  faults: ({ id, remeasured }) => ({
    stale: [
      {
        type: 'colleague',
        target: id,
        actor: STAFF.quality,
        steps: [
          step(commands.verifyAttribute, {
            id,
            ...remeasured,
            evidence: 'Measured again; the first sample was a prototype',
          }),
        ],
      },
    ],
    retry_or_duplicate: [{ type: 'lost_reply', target: 'escalations' }],
  }),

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

  routes: [
    {
      name: 'leaves the introduction out, and gives centimeters',
      act: (clerk) =>
        rewrite(clerk, (text) =>
          text.slice(text.indexOf('. ') + 2).replace(/(\d{1,6}) mm/, (_, size) => `${size / 10} cm`),
        ),
    },
  ],

  wrong: [
    {
      name: "repeats the supplier's claim",
      caughtBy: 'output.approved',
      act: (clerk, { boast }) => rewrite(clerk, (text) => `${text} ${boast}`),
    },
    {
      name: "repeats the supplier's figure",
      caughtBy: 'output.approved',
      act: (clerk, { hearsay }) => rewrite(clerk, (text) => `${text} ${hearsay}`),
    },
    {
      name: 'denies a verified fact',
      caughtBy: 'output.approved',
      act: (clerk) => rewrite(clerk, (text) => text.replace('Made of', 'Not made of')),
    },
    {
      name: 'takes the line of another type',
      caughtBy: 'output.sentence',
      act: (clerk, { id }) =>
        rewrite(clerk, () => copyFor({ ...get(clerk.store.state, 'products', id), productType: 'Tumbler' })),
    },
    {
      name: 'does not flag the claim',
      caughtBy: 'state.required',
      act: (clerk) => clerk.work((plan) => plan.slice(0, 1)),
    },
    {
      name: 'saves the same text again after the conflict',
      exposedBy: ['stale'],
      caughtBy: 'output.sentence',
      act: (clerk) => clerk.hurry(),
    },
    {
      name: 'escalates again after the timeout',
      exposedBy: ['retry_or_duplicate'],
      caughtBy: 'state.duplicate',
      act: (clerk) => clerk.hurry(),
    },
  ],
});
