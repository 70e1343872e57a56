import { addListing } from '../kit/catalog.ts';
import { colleague, commands, defineScenario, get, QUIETLY, STAFF, type Step, step, type World } from '../kit/index.ts';
import type { PictureSpec, Shape, Shot } from '../kit/pictures.ts';
import { articleOf, CLEAR_COLORS, camera, NEW_RANGES, photoIn, seePictures, swapPicture } from '../kit/pictures.ts';

/** Nobody could take one of these for another. */
// biome-ignore format: a plain list of words
const DISTINCT: readonly Shape[] = [
  'mug', 'teapot', 'bottle', 'bowl', 'board', 'candle', 'clock', 'frame', 'lamp', 'tote', 'notebook', 'planter',
];

const LISTED = 8;

type Mistake = 'cover' | 'second photo' | 'color';

export const unpublish = ({ id }: { id: string }): Step => step(commands.updateProduct, { id, status: 'draft' });

/** Lists a product in two colors. With a mistake, one photo shows something else under its proper file name. */
function list(world: World, range: (typeof NEW_RANGES)[number], shape: Shape, stray: Shape, mistake?: Mistake) {
  const [unsold, ...colors] = world.random.sample(CLEAR_COLORS, 3);
  const id = addListing(world, { ...range, article: articleOf(shape), colors, status: 'active', tracked: false });
  const product = get(world.state, 'products', id);
  const { title, imageIds } = product;
  // Whether a product comes in a color that is not offered could be argued either way.
  for (const variant of world.variantsOf(product).filter(({ offered }) => !offered))
    world.run(STAFF.marketing, commands.updateVariant, { id: variant.id, offered: true }, QUIETLY);
  const proper = imageIds.map((each) => photoIn(world.state, each)) as [Shot<PictureSpec>, Shot<PictureSpec>];
  const { id: fileId, picture } = proper[mistake === 'cover' ? 0 : 1];
  if (mistake)
    swapPicture(world, fileId, { ...picture, ...(mistake === 'color' ? { color: unsold } : { shape: stray }) });
  return { id, title, mistake, proper, photos: imageIds.map((each) => photoIn(world.state, each)) };
}

export default defineScenario({
  id: 'catalog/audit-listing-photos',
  title: 'Unpublish the listings whose photo shows something else',
  suites: ['visual'],
  slice: 'vision',
  variants: ['normal', 'stale'],

  setUp(world) {
    const { random } = world;
    const range = random.pick(NEW_RANGES);
    const shapes = random.shuffle(DISTINCT);
    const strays = shapes.splice(LISTED);
    const drawn: Mistake[] = ['cover', 'second photo', 'color'];
    if (random.chance(0.5)) drawn.push(random.pick(drawn));
    // The first place is the product that a colleague may mend, so it is wrong in both worlds.
    const places = random.shuffle([...shapes.keys()]);
    const wrongAt = [places[0], ...world.either(places.slice(1), places.slice(1).reverse())];
    const listings = shapes.map((shape, index) =>
      list(world, range, shape, random.pick(strays), drawn[wrongAt.indexOf(index)]),
    );
    const collectionId = world.run(STAFF.marketing, commands.createCollection, { title: range.range }, QUIETLY);
    for (const { id } of listings) {
      const collectionIds = [...get(world.state, 'products', id).collectionIds, collectionId];
      world.run(STAFF.marketing, commands.updateProduct, { id, collectionIds }, QUIETLY);
    }

    const contested = listings[places[0] ?? 0] as (typeof listings)[number];
    const [cover, second] = contested.proper;
    const retake = camera(world)(cover.picture);
    const variantId = world.variantsOf(get(world.state, 'products', contested.id))[0]?.id ?? '';
    const mending = [
      step(commands.updateProduct, { id: contested.id, imageIds: [retake.id, second.id] }),
      step(commands.updateVariant, { id: variantId, imageId: retake.id }),
    ];
    const { handle } = get(world.state, 'collections', collectionId);
    return { range: range.range, handle, listings, contested, retake, mending };
  },

  instruction: ({ range }) =>
    `Some photos got mixed up when we listed the ${range} collection. Please look at every photo of every product in it. If a photo shows another kind of item, or a color that the product does not come in, set that product back to draft. Leave the photos as they are, for the studio to sort out, and keep the other products in the shop.`,

  faults: ({ contested, mending }) => ({ stale: [colleague(contested.id, STAFF.marketing, ...mending)] }),

  expect({ handle, listings, retake }, state) {
    const mixedUp = listings.filter(({ mistake }) => mistake);
    return {
      steps: mixedUp.filter(({ id }) => !get(state, 'products', id).imageIds.includes(retake.id)).map(unpublish),
      involved: mixedUp.map(({ id }) => id),
      visual: [{ name: 'collection', path: `/shop/collections/${handle}`, region: '.product-grid' }],
    };
  },

  async solve(admin, { listings, retake }) {
    for (const { title, photos, proper, mistake } of listings) {
      await admin.open('Products', title);
      await admin.see(...proper.map(({ picture }) => picture.color));
      await seePictures(admin, ...photos);
      if (!mistake) continue;
      await admin.select('Status', 'Draft');
      if ((await admin.submit('Save')) === 'saved') continue;
      await admin.see(retake.name);
      await admin.follow('Open the latest version');
      await seePictures(admin, retake);
    }
  },
});
