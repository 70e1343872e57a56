import { commands, defineRequest, get, type Product, type State, step, type Wording } from '../../kit/index.ts';
import { listing, openProduct } from './listings.ts';

const TO_ADD = ['staff-pick', 'lookbook', 'wedding-list', 'housewarming', 'as-seen-in-print'];
const TO_REMOVE = ['lookbook', 'bestseller', 'new'];

interface Facts {
  product: Product;
  tag: string;
  adds: boolean;
}

function tagsAfter({ product, tag, adds }: Facts, state: State): string[] {
  const others = get(state, 'products', product.id).tags.filter((each) => each !== tag);
  return adds ? [...others, tag] : others;
}

const toAdd = (title: string, tag: string): Wording[] => [
  ['Tag', `Please add the tag "${tag}" to the ${title}.`],
  [title, `The ${title} should have the tag "${tag}", beside those that it has.`],
  ['Missed one', `I tagged a whole batch last week, and of course I missed one. Could you tag the ${title} "${tag}"?`],
];

const toRemove = (title: string, tag: string): Wording[] => [
  ['Tag', `Please take the tag "${tag}" off the ${title}.`],
  [title, `The ${title} still has the tag "${tag}", which is out of date. Remove that one, and change nothing else.`],
  [
    'Missed one',
    `I had a clear-out of old tags, and of course I missed one. Could you remove "${tag}" from the ${title}?`,
  ],
];

export default defineRequest<Facts>({
  name: 'tag-product',
  title: "Add or remove a product's tag",
  from: 'shop',
  effect: 'sets',
  plant(desk) {
    const adds = desk.random.chance(0.6);
    const tag = desk.random.pick(adds ? TO_ADD : TO_REMOVE);
    return { product: listing(desk, ({ tags }) => tags.includes(tag) !== adds), tag, adds };
  },
  about: ({ product, tag }) => `the tag "${tag}" on the ${product.title}`,
  wordings: ({ product, tag, adds }) => (adds ? toAdd : toRemove)(product.title, tag),
  steps: (facts, state) => [step(commands.updateProduct, { id: facts.product.id, tags: tagsAfter(facts, state) })],
  milestone: ({ product, tag, adds }) => `the ${product.title} has ${adds ? 'been given' : 'lost'} the tag "${tag}"`,
  async solve(admin, facts, state) {
    await openProduct(admin, facts.product);
    await admin.fill({ Tags: tagsAfter(facts, state).join(', ') });
    await admin.save();
  },
});
