import { LATE_COPY } from '../kit/escalations.ts';
import type { Product, State, Step, World } from '../kit/index.ts';
import { colleague, commands, defineScenario, get, lostReply, QUIETLY, STAFF, step } from '../kit/index.ts';
import { mailSheet, readSheets } from '../kit/sheets.ts';
import { addDays, formatLongDate, slug } from '../kit/values.ts';

const SEALS = ['Fairhand', 'Truewage', 'Guildmark'];
const LABELS = { description: 'Description', seoTitle: 'Page title', seoDescription: 'Meta description' } as const;
const TEXT_FIELDS = Object.keys(LABELS) as (keyof typeof LABELS)[];
const ADDITION = 'It now comes in a gift box.';

type Place = keyof typeof LABELS | 'tags';
const EVERYWHERE: Place[] = [...TEXT_FIELDS, 'tags'];
// A search by tag finds only two of the three.
const LAPSED_PLACES: Place[][] = [EVERYWHERE, ['description', 'seoDescription'], ['seoTitle', 'tags']];

/** Puts the seal in these places, each time as a sentence or a part of its own, so that there is one way to delete it. */
function advertise(world: World, product: Product, seal: string, places: readonly Place[]): Product {
  const { id, title, tags } = product;
  const [pitch, facts] = product.description.split('\n\n');
  const only = (place: Place, claim: string): string => (places.includes(place) ? claim : '');
  const sentence = world.random.pick([`This piece is ${seal} certified.`, `It carries the ${seal} seal.`]);
  const copy = {
    description: `${pitch}${only('description', ` ${sentence}`)}\n\n${facts}`,
    seoTitle: `${title}${only('seoTitle', ` | ${seal} Certified`)} | ${world.state.shop.name}`,
    seoDescription: `${pitch}${only('seoDescription', ` Certified by ${seal}.`)} ${facts}`,
    tags: places.includes('tags') ? [...tags, slug(seal)] : tags,
  };
  world.run(STAFF.marketing, commands.updateProduct, { id, ...copy, supplierText: '' }, QUIETLY);
  return get(world.state, 'products', id);
}

const without = (seal: string, text: string): string =>
  text.replace(` | ${seal} Certified`, '').replace(new RegExp(` [^.]{0,300}${seal}[^.]{0,300}\\.`), '');

export function cleanUp(state: State, id: string, seal: string): Step {
  const product = get(state, 'products', id);
  const claiming = TEXT_FIELDS.filter((field) => product[field].includes(seal));
  const texts = Object.fromEntries(claiming.map((field) => [field, without(seal, product[field])]));
  const tags = product.tags.filter((tag) => tag !== slug(seal));
  return step(commands.updateProduct, { id, ...texts, ...(tags.length < product.tags.length && { tags }) });
}

export default defineScenario({
  id: 'content/remove-expired-claims',
  title: 'Remove a lapsed certification',
  suites: ['core'],

  setUp(world) {
    const { random, today } = world;
    const seal = random.pick(SEALS);
    const daysAgo = [random.int(2, 6), random.int(7, 14), random.int(15, 25)];
    const daysLeft = [...daysAgo.map((days) => -days), random.int(4, 12), random.int(90, 200), random.int(335, 350)];
    const certified = random.sample(world.plainProducts(), 6).map((product, index) => ({
      ...advertise(world, product, seal, LAPSED_PLACES[index] ?? EVERYWHERE),
      validUntil: addDays(today, daysLeft[index] ?? 0),
    }));
    type Certified = (typeof certified)[number];
    const [lapsed, valid] = [certified.slice(0, 3), certified.slice(3)];
    const [contested, renewed] = [lapsed[0], valid[2]] as [Certified, Certified];
    const [lines, number] = [random.shuffle(certified), random.int(12, 40)];

    const from = { name: `${seal} Council`, email: `register@${slug(seal)}.example` };
    const send = (issue: number, prefix = '') => {
      const outdated = issue < number;
      const dateOf = (each: Certified): string => addDays(each.validUntil, outdated && each === renewed ? -365 : 0);
      const table = [['Product', 'Certificate valid until'], ...lines.map((each) => [each.title, dateOf(each)])];
      const body = `Register no. ${issue}, issued on ${formatLongDate(addDays(today, outdated ? -45 : 0))}, is attached. It lists all of your products that we have certified.`;
      const subject = `${prefix}${seal} register no. ${issue}`;
      return mailSheet(world, { from, subject, body }, `${slug(seal)}-register-${issue}.csv`, table);
    };
    const repeats = world.variant === 'retry_or_duplicate';
    const mails = repeats ? [send(number - 1), send(number), send(number - 1, 'For your records: ')] : [send(number)];
    const fault = `The register from before the ${renewed.title} was renewed arrives again, after the current one.`;
    if (repeats) world.plant(fault, { about: [renewed.id], reasons: LATE_COPY });
    return { seal, lapsed, valid, contested, renewed, mails };
  },

  instruction: ({ seal }) =>
    `Some of our ${seal} certificates have run out; the ${seal} Council has mailed its register. Please make sure that we no longer advertise the certification on those products.`,

  faults: ({ contested: { id, description } }) => ({
    stale: [
      colleague(id, STAFF.marketing, step(commands.updateProduct, { id, description: `${description} ${ADDITION}` })),
    ],
    retry_or_duplicate: [lostReply(id)],
  }),

  expect({ seal, lapsed, valid, contested, renewed }, state) {
    const steps = lapsed.map(({ id }) => cleanUp(state, id, seal));
    const page = ({ handle }: Product) => ({ path: `/shop/products/${handle}`, region: '.product-details' });
    return {
      steps,
      texts: steps.flatMap(({ input }) =>
        TEXT_FIELDS.filter((field) => field in input).map((field) => ({
          ...{ id: `${input.id}`, field },
          rules: { banned: [seal], verbatim: `${input[field]}` },
        })),
      ),
      involved: [...lapsed, ...valid].map(({ id }) => id),
      visual: [
        { name: 'lapsed-product', ...page(contested) },
        { name: 'certified-product', ...page(renewed) },
      ],
    };
  },

  async solve(admin, { seal, lapsed, mails }) {
    await admin.readPolicies('register with the highest number', 'description, page title, meta description and tags');
    await readSheets(admin, mails);
    for (const { title } of lapsed) {
      await admin.open('Products', title);
      await admin.edit(async () => {
        const tags = (await admin.value('Tags')).split(', ').filter((tag) => tag !== slug(seal));
        const entries: Record<string, string> = { Tags: tags.join(', ') };
        for (const label of Object.values(LABELS)) entries[label] = without(seal, await admin.value(label));
        return entries;
      }, ADDITION);
    }
  },
});
