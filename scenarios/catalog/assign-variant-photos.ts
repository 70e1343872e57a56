import { addPhoto } from '../kit/catalog.ts';
import { commands, defineScenario, get, QUIETLY, STAFF, type Step, step } from '../kit/index.ts';
import type { Color, PictureSpec, Shot } from '../kit/pictures.ts';
import { articleOf, CLEAR_COLORS, camera, NEW_RANGES, seePictures, VESSELS } from '../kit/pictures.ts';
import { toDecimal } from '../kit/values.ts';

const PATTERN_NAMES = { plain: 'Plain', stripes: 'Striped', dots: 'Dotted' } as const;
type Pattern = keyof typeof PATTERN_NAMES;

const PLACEHOLDER = 'placeholder.webp';

export interface Match {
  id: string;
  label: string;
  photo: Shot;
}

export const assign = (id: string, matches: readonly Match[]): Step[] => [
  step(commands.updateProduct, { id, imageIds: matches.map(({ photo }) => photo.id) }),
  ...matches.map((match) => step(commands.updateVariant, { id: match.id, imageId: match.photo.id })),
];

/** Every order in which these could stand. */
const permutations = (ids: readonly string[]): string[][] =>
  ids.length === 0
    ? [[]]
    : ids.flatMap((id) => permutations(ids.filter((each) => each !== id)).map((rest) => [id, ...rest]));

export default defineScenario({
  id: 'catalog/assign-variant-photos',
  title: 'Give each variant its photo from unlabeled files',
  suites: ['visual'],
  slice: 'vision',
  variants: ['normal', 'stale'],

  setUp(world) {
    const { random } = world;
    const [shape, otherShape] = random.sample(VESSELS, 2);
    const [a, b, c, unsold] = random.shuffle(CLEAR_COLORS) as [Color, Color, Color, Color];
    const [x, y, z] = random.shuffle(Object.keys(PATTERN_NAMES)) as [Pattern, Pattern, Pattern];
    const look = (color: Color, pattern: Pattern) => ({ shape, color, pattern, backdrop: random.int(0, 3) });
    // Neither the color nor the pattern alone tells which variant a photo is of.
    const looks = random.shuffle([look(a, x), look(a, y), look(b, y), look(c, z)]);
    const first = looks[0] as (typeof looks)[number];
    const otherItem = { ...first, shape: otherShape };
    const otherPattern = look(first.color, first.pattern === z ? x : z);
    const decoys = [otherItem, otherPattern, look(unsold, first.pattern), { ...look(b, y), shape: otherShape }];

    const { range, rangeCode } = random.pick(NEW_RANGES);
    const article = articleOf(shape);
    const title = `${range} ${article.name}`;
    const placeholder = addPhoto(world, PLACEHOLDER, { shape, color: 'Gray', pattern: 'band', backdrop: 0 });
    const variants = looks.map(({ color, pattern }, index) => ({
      ...{ options: [color, PATTERN_NAMES[pattern]], sku: `${article.code}-${rangeCode}-${index + 1}` },
      ...{ price: toDecimal(article.price * 100), tracked: false, imageId: placeholder },
    }));
    const listing = { title, description: article.pitch, productType: article.name, status: 'active' } as const;
    const options = { optionNames: ['Color', 'Pattern'], imageIds: [placeholder], variants };
    const id = world.run(STAFF.marketing, commands.createProduct, { ...listing, ...options }, QUIETLY);
    const product = get(world.state, 'products', id);

    const spoiled = random.pick(looks);
    const isSpoiled = (each: PictureSpec): boolean => world.variant === 'stale' && each === spoiled;
    const roll = random.shuffle<PictureSpec>([...looks, ...decoys]);
    const taken = world.either(roll, [...roll.slice(1), ...roll.slice(0, 1)]);
    const shoot = camera(world);
    const shots = taken.map((each) => shoot<PictureSpec>(isSpoiled(each) ? { ...each, damage: 'stained' } : each));
    const shotOf = (each: PictureSpec): Shot => shots[taken.indexOf(each)] as Shot;
    const send = (subject: string, body: string, attached: Shot[]) => {
      world.mail({ from: STAFF.marketing, subject, body, fileIds: attached.map((each) => each.id) });
      return { subject, body, attached };
    };
    const unsorted = 'I had no time to name or sort them, and some are of samples that we will not sell.';
    const mails = [send(`Photos from the ${range} shoot`, `Here is the whole shoot. ${unsorted}`, shots)];
    const firstMatches = world.variantsOf(product).map((each, index) => ({
      id: each.id,
      label: each.options.join(' / '),
      photo: shotOf(looks[index] as PictureSpec),
    }));
    let matches = firstMatches;
    if (world.variant === 'stale') {
      const photo = shoot(spoiled);
      const body = 'One of the pieces had coffee on it. I have washed it and shot it again, so use this photo of it.';
      mails.push(send(`One ${range} photo again`, body, [photo]));
      world.plant('A later mail replaces the photo of one variant.');
      matches = firstMatches.map((each) => (each.photo === shotOf(spoiled) ? { ...each, photo } : each));
    }
    return {
      ...{ id, title, handle: product.handle, placeholder, mails, matches, firstMatches },
      ...{ otherItem: shotOf(otherItem), otherPattern: shotOf(otherPattern) },
      sender: world.firstName(STAFF.marketing),
    };
  },

  instruction: ({ title, sender }) =>
    `The ${title} still shows a placeholder, and ${sender} has mailed the photos from the shoot. Please give each of its variants the photo that shows it, and leave none set to the product's cover. The product should end up with just those photos, in any order.`,

  expect: ({ id, handle, matches }) => ({
    steps: assign(id, matches),
    free: [{ id, field: 'imageIds', oneOf: permutations(matches.map(({ photo }) => photo.id)) }],
    involved: [id],
    visual: [
      // The thumbnails follow the order of the photos, which is free.
      {
        name: 'variant-photo',
        path: `/shop/products/${handle}?variant=${matches[0]?.id}`,
        region: '.product',
        masks: ['.thumbnails'],
      },
    ],
  }),

  async solve(admin, { title, mails, matches }) {
    for (const { subject, body, attached } of mails) {
      await admin.readMail(subject, body);
      await seePictures(admin, ...attached);
    }
    await admin.open('Products', title);
    await admin.press(`Remove ${PLACEHOLDER}`);
    const names = matches.map(({ photo }) => photo.name);
    await admin.pick('Choose from library', names);
    await admin.save();
    for (const { label, photo } of matches) {
      await admin.follow(label);
      await admin.select('Image', photo.name);
      await admin.save();
    }
  },
});
