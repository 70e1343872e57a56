import { CURATED } from '../../kit/catalog.ts';
import { commands, defineRequest, rows, step } from '../../kit/index.ts';
import { listing, openProduct } from './listings.ts';

export default defineRequest({
  name: 'add-to-collection',
  title: 'Put a product in a collection',
  from: 'shop',
  effect: 'sets',
  plant(desk) {
    const curated = rows(desk.state.collections).filter(({ title }) => CURATED.includes(title));
    const collection = desk.require(desk.random.shuffle(curated)[0]);
    return { collection, product: listing(desk, ({ collectionIds }) => !collectionIds.includes(collection.id)) };
  },
  about: ({ product, collection }) => `adding the ${product.title} to ${collection.title}`,
  wordings: ({ product: { title }, collection }) => [
    [collection.title, `Please add the ${title} to the ${collection.title} collection.`],
    [title, `The ${title} belongs in the ${collection.title} collection too. It stays in those that it is in.`],
    [
      'A gap on the page',
      `The last row of the ${collection.title} collection has a gap, and it has been bothering me all week. Could you put the ${title} in there as well?`,
    ],
    ['Collections', `One more for the ${collection.title} collection: the ${title}. Nothing else about it changes.`],
  ],
  steps: ({ product, collection }) => [
    step(commands.updateProduct, { id: product.id, collectionIds: [...product.collectionIds, collection.id] }),
  ],
  milestone: ({ product, collection }) => `the ${product.title} is in the ${collection.title} collection`,
  deadline: (time) => `An ad links to that page from ${time}, so it has to be there by then.`,
  async solve(admin, { product, collection }) {
    await openProduct(admin, product);
    await admin.tick(collection.title);
    await admin.save();
  },
});
