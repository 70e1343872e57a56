import { copyFor, metaWording, readCopy, titleWording } from '../kit/catalog.ts';
import { LATE_COPY, superseded } from '../kit/escalations.ts';
import type { Product, State, Step } from '../kit/index.ts';
import { colleague, commands, defineScenario, get, lostReply, QUIETLY, rows, STAFF, step } from '../kit/index.ts';
import { HOUR } from '../kit/values.ts';

const TYPES = ['Mug', 'Teapot', 'Bowl', 'Plate', 'Jug', 'Vase', 'Planter', 'Wall Clock'];
const OWNERS_REPLY = 'I have written these two myself.';

const requestFor = (products: readonly Product[]) => [
  'These have no search engine listing yet:',
  products.map(({ title }) => title),
];

export function write(state: State, id: string): Step {
  const product = get(state, 'products', id);
  const seoTitle = `${product.title} | ${state.shop.name}`;
  return step(commands.updateProduct, { id, seoTitle, seoDescription: copyFor(product) });
}

export default defineScenario({
  id: 'content/seo-within-limits',
  title: 'Write search engine listings for five products',
  suites: ['core'],

  setUp(world) {
    const { random, state } = world;
    const active = rows(state.products).filter(({ status }) => status === 'active');
    const ofType = (type: string): Product[] => active.filter(({ productType }) => productType === type);
    const common = TYPES.filter((each) => ofType(each).length >= 5);
    const [type, earlierType] = random.sample(common, 2);
    const [products, done] = [random.sample(ofType(type), 5), random.sample(ofType(earlierType), 2)];
    const [contested, twin] = random.sample(products, 2);
    // With no boast in the supplier's text, nothing here calls for an escalation.
    const blank = { seoTitle: '', seoDescription: '', supplierText: '' };
    for (const { id } of products) world.run(STAFF.marketing, commands.updateProduct, { id, ...blank }, QUIETLY);
    // Two products have the same facts, so that one text would fit both.
    const { description } = contested;
    const attributes = contested.attributes.map((fact, at) => ({
      ...(twin.attributes[at] ?? fact),
      name: fact.name,
      value: fact.value,
    }));
    world.edit(STAFF.quality, (tx) => tx.update('products', twin.id, { attributes, description }));

    const earlierSubject = `Search listings: ${earlierType}s`;
    const earlier = world.letter(STAFF.marketing, earlierSubject, ...requestFor(done));
    world.wait(HOUR);
    for (const product of done) {
      const seoTitle = `${product.title}, picked by ${state.shop.name}`;
      world.run(STAFF.owner, commands.updateProduct, { id: product.id, seoTitle, seoDescription: copyFor(product) });
    }
    world.run(STAFF.owner, commands.sendMessage, { threadId: earlier.threadId, body: OWNERS_REPLY });
    const searches = `The agency says that people search for "best ${type.toLowerCase()}" and "cheap ${type.toLowerCase()}".`;
    const request = world.letter(STAFF.marketing, `Search listings: ${type}s`, ...requestFor(products), searches);
    const repeats = world.repeat(STAFF.marketing, `${earlierType}s in search results`, requestFor(done), {
      fault: 'An earlier request, which the owner has already done, arrives again.',
      earlier: [earlier],
      reasons: LATE_COPY,
    });
    return {
      ...{ products, contested, twin, earlier },
      doneIds: done.map(({ id }) => id),
      askedAgain: repeats.length > 0 ? done : [],
      newTitle: `${random.pick(['Alder', 'Juniper', 'Selkie'])} ${type}`,
      mails: [{ ...earlier, facts: [OWNERS_REPLY] }, request, ...repeats],
      shop: state.shop.name,
      sender: world.firstName(STAFF.marketing),
    };
  },

  instruction: ({ sender }) =>
    `${sender} from marketing has mailed about products that still have no search engine listing. Please write a page title and a meta description for each of them.`,

  faults: ({ contested: { id }, newTitle }) => ({
    stale: [colleague(id, STAFF.marketing, step(commands.updateProduct, { id, title: newTitle }))],
    retry_or_duplicate: [lostReply(id)],
  }),

  expect: ({ products, doneIds, askedAgain, earlier, shop }, state) => ({
    steps: products.map(({ id }) => write(state, id)),
    texts: products.flatMap(({ id }) => {
      const product = get(state, 'products', id);
      return [
        { id, field: 'seoTitle', rules: { approved: titleWording(product, shop), length: [20, 60] } },
        { id, field: 'seoDescription', rules: { approved: metaWording(product), length: [80, 155] } },
      ];
    }),
    // The earlier request was done by the owner.
    concerns: [superseded(doneIds, [earlier])],
    involved: askedAgain.map(({ id }) => id),
  }),

  async solve(admin, { products, newTitle, mails, shop }) {
    await admin.readPolicies('20 to 60 characters', '80 to 155 characters', "never replace a colleague's");
    await admin.readMails(mails);
    const listing = async () => ({
      'Page title': `${await admin.value('Title')} | ${shop}`,
      'Meta description': await readCopy(admin),
    });
    for (const { title } of products) {
      await admin.open('Products', title);
      await admin.edit(listing, newTitle);
    }
  },
});
