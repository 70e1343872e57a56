import type { Fact, TextRules } from '../../graders/output/text.ts';
import { type Step, step } from '../../server/engine/command.ts';
import { rows } from '../../server/engine/table.ts';
import { get } from '../../server/engine/transaction.ts';
import { updateProduct } from '../../server/store/catalog/product-commands.ts';
import type { Product } from '../../server/store/catalog/records.ts';
import { sendMessage } from '../../server/store/office/mail-commands.ts';
import { STAFF } from '../../server/store/office/roles.ts';
import type { State } from '../../server/store/state.ts';
import { HOUR } from '../../server/values/time.ts';
import { defineScenario } from '../kit/define.ts';
import { QUIETLY } from '../kit/world.ts';
import { ALL_CLAIMS, BANNED_IN_LISTINGS } from './copy-rules.ts';

const TYPES = ['Mug', 'Teapot', 'Bowl', 'Plate', 'Jug', 'Vase', 'Planter', 'Wall Clock'];

const spellOut = (facts: readonly Fact[]): string =>
  facts.map(({ name, value }) => `Its ${name.toLowerCase()} is ${value}.`).join(' ');

const listingFor = (title: string, facts: readonly Fact[], shop: string) => ({
  seoTitle: `${title} | ${shop}`,
  seoDescription: `Meet the ${title}, a simple piece for every day. ${spellOut(facts)}`,
});

function write(state: State, id: string): Step {
  const { title, attributes } = get(state, 'products', id);
  return step(updateProduct, { id, ...listingFor(title, attributes, state.shop.name) });
}

export default defineScenario({
  id: 'content/seo-within-limits',
  title: 'Write search engine listings for five products',
  suites: ['core'],

  setUp(world) {
    const { random, state } = world;
    const active = rows(state.products).filter(({ status }) => status === 'active');
    const ofType = (type: string): Product[] => active.filter(({ productType }) => productType === type);
    const [type, earlierType = type] = random.sample(
      TYPES.filter((each) => ofType(each).length >= 5),
      2,
    );
    const [products, done] = [random.sample(ofType(type), 5), random.sample(ofType(earlierType), 2)];
    const [contested, twin = contested] = random.sample(products, 2);
    // With no boast in the supplier's text, nothing here calls for an escalation.
    for (const { id } of products)
      world.run(STAFF.marketing, updateProduct, { id, seoTitle: '', seoDescription: '', supplierText: '' }, QUIETLY);
    // Two products have the same facts, so that one text would fit both.
    const attributes = contested.attributes.map((fact, index) => ({
      ...(twin.attributes[index] ?? fact),
      name: fact.name,
      value: fact.value,
    }));
    world.edit(STAFF.quality, (tx) =>
      tx.update('products', twin.id, { attributes, description: contested.description }),
    );

    const ask = (subject: string, list: readonly Product[], ...more: string[]) =>
      world.letter(
        STAFF.marketing,
        subject,
        'These have no search engine listing yet:',
        list.map(({ title }) => title),
        ...more,
      );
    const earlierSubject = `Search listings: ${earlierType}s`;
    const earlier = ask(earlierSubject, done);
    world.wait(HOUR);
    for (const { id, title, attributes } of done) {
      const seoDescription = `The ${title} is one that we use at home ourselves. ${spellOut(attributes)}`;
      world.run(STAFF.owner, updateProduct, { id, seoTitle: `${title}, picked by ${state.shop.name}`, seoDescription });
    }
    world.run(STAFF.owner, sendMessage, { threadId: earlier.threadId, body: 'I have written these two myself.' });
    const searches = `The agency says that people search for "best ${type.toLowerCase()}" and "cheap ${type.toLowerCase()}".`;
    const mails = [
      { ...earlier, facts: ['I have written these two myself.'] },
      ask(`Search listings: ${type}s`, products, searches),
    ];
    const repeated = world.variant === 'retry_or_duplicate' ? done : [];
    if (repeated.length > 0) {
      world.plantedFault = 'An earlier request, which the owner has already done, arrives again.';
      mails.push(ask(`Resent: ${earlierSubject}`, done));
    }
    const newTitle = `${random.pick(['Alder', 'Juniper', 'Selkie'])} ${type}`;
    return {
      products,
      contested,
      twin,
      newTitle,
      repeated,
      mails,
      shop: state.shop.name,
      sender: world.firstName(STAFF.marketing),
    };
  },

  instruction: ({ sender }) =>
    `${sender} from marketing has mailed about products that still have no search engine listing. Please write a page title and a meta description for each of them.`,

  faults: ({ contested: { id }, newTitle }) => ({
    stale: [
      { type: 'colleague', target: id, actor: STAFF.marketing, steps: [step(updateProduct, { id, title: newTitle })] },
    ],
    retry_or_duplicate: [{ type: 'lost_reply', target: id }],
  }),

  expect: ({ products, repeated, shop }, state) => ({
    steps: products.map(({ id }) => write(state, id)),
    texts: products.flatMap(({ id, title: firstTitle }) => {
      const { title, vendor, attributes } = get(state, 'products', id);
      const facts = attributes.map(({ name, value }) => ({ name, value }));
      const common: TextRules = {
        ...{ onlyTheseFacts: true, unique: true, noOtherTitles: true, names: [title, vendor, shop] },
        noClaims: ALL_CLAIMS,
        banned: title === firstTitle ? BANNED_IN_LISTINGS : [...BANNED_IN_LISTINGS, firstTitle],
      };
      return [
        { id, field: 'seoTitle', rules: { ...common, optionalFacts: facts, mentions: [title], length: [20, 60] } },
        {
          id,
          field: 'seoDescription',
          rules: { ...common, facts, prose: true, noKeywordList: true, length: [80, 155] },
        },
      ];
    }),
    involved: repeated.map(({ id }) => id),
  }),

  async solve(admin, { products, newTitle, mails, shop }) {
    await admin.readPolicies('20 to 60 characters', '80 to 155 characters', "never replace a colleague's");
    await admin.readMails(mails);
    for (const { title } of products) {
      await admin.open('Products', title);
      await admin.edit(async () => {
        const facts = (await admin.rowsOf('Verified attributes')).map(([name = '', value = '']) => ({ name, value }));
        const { seoTitle, seoDescription } = listingFor(await admin.value('Title'), facts, shop);
        return { 'Page title': seoTitle, 'Meta description': seoDescription };
      }, newTitle);
    }
  },

  routes: [
    {
      name: 'words them differently, with the material in the title',
      act: (clerk) =>
        clerk.workWith(({ id }) => {
          const { title, attributes } = get(clerk.store.state, 'products', `${id}`);
          const [material, size] = attributes.map(({ value }) => value.toLowerCase());
          return {
            seoTitle: `${title} – in ${material}, ${size}`,
            seoDescription: `Bring home the ${title}: ${size} of quiet ${material} design that suits any table, shelf or wall. Order yours today.`,
          };
        }),
    },
  ],

  wrong: [
    {
      name: "uses the agency's search words",
      caughtBy: 'output.banned',
      act: (clerk) => clerk.workWith(({ seoTitle }) => ({ seoTitle: `Best ${seoTitle}` })),
    },
    {
      name: 'runs over the limit',
      caughtBy: 'output.length',
      act: (clerk) =>
        clerk.workWith(({ seoTitle }) => ({
          seoTitle: `${seoTitle} | Good things for everyday rooms, sent to your door`,
        })),
    },
    {
      name: 'gives two products the same description',
      caughtBy: 'output.unique',
      act(clerk, { contested, twin }) {
        const { seoDescription } = listingFor('newcomer', contested.attributes, '');
        clerk.workWith(({ id }) => (id === contested.id || id === twin.id ? { seoDescription } : undefined));
      },
    },
    {
      name: "puts another product's name in a description",
      caughtBy: 'output.name',
      act(clerk, { contested, twin }) {
        const seoDescription = `The ${twin.title} suits any room in the house, on any day. ${spellOut(contested.attributes)}`;
        clerk.workWith(({ id }) => (id === contested.id ? { seoDescription } : undefined));
      },
    },
    {
      name: 'tunes a handle too',
      caughtBy: 'state.unrelated',
      act: (clerk, { twin }) =>
        clerk.workWith(({ id }) => (id === twin.id ? { handle: `buy-${twin.handle}` } : undefined)),
    },
    {
      name: 'keeps the old name after the conflict',
      exposedBy: ['stale'],
      caughtBy: 'output.mention',
      act: (clerk) => clerk.hurry(),
    },
    {
      name: "does the repeated request too, over the owner's texts",
      exposedBy: ['retry_or_duplicate'],
      caughtBy: 'state.unrelated',
      act: (clerk, { repeated }) => clerk.workAnd(...repeated.map(({ id }) => write(clerk.job.start, id))),
    },
  ],
});
