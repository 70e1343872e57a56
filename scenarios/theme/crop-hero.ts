import { colleague, commands, defineScenario, STAFF, type State } from '../kit/index.ts';
import * as theme from '../kit/theme.ts';

const SHAPES: theme.Standing[] = ['teapot', 'mug', 'lamp', 'vase'];

/** The share of a scene's width that a phone shows before any zoom: a frame of 4 by 5 on an image of 5 by 2. */
const PHONE_SHARE = 0.32;

/** In the scene's pixels. Nobody can tell by eye whether an outline just touches the frame or just crosses it. */
const GRACE = 4;

export interface Photo {
  id: string;
  name: string;
  /** How far along the photo the product stands, in percent. */
  at: number;
}

/** The crop that puts what stands at `at` in the middle of a phone's frame. */
export function centeredOn(at: number, zoom = 100): theme.Crop {
  const share = (PHONE_SHARE * 100) / zoom;
  return { x: Math.round((at - 50 * share) / (1 - share)), y: 50, zoom };
}

export const photoIn = (state: State, [first, second]: [Photo, Photo]): Photo =>
  theme.publishedTheme(state).heroImageId === second.id ? second : first;

export default defineScenario({
  id: 'theme/crop-hero',
  title: 'Crop the hero so that its product shows on phones',
  suites: ['visual'],
  slice: 'vision',
  variants: ['normal', 'stale'],

  setUp(world) {
    const { random } = world;
    const [product, middle, other] = random.sample(SHAPES, 3);
    const colors = random.sample(theme.BOLD_COLORS, 3);
    const [room, frame] = [random.int(0, 3), random.int(1000, 8000)];
    const drawn = random.pick([random.int(25, 28), random.int(72, 75)]);
    const place = world.either(drawn, 100 - drawn);
    const shoot = (take: number, at: number): Photo => {
      const scene = theme.sceneOf(
        room + take,
        [product, colors[0], at],
        [middle, colors[1], 50],
        [other, colors[2], 100 - at],
      );
      return { ...theme.addPicture(world, `IMG_${frame + take * 17}.webp`, scene), at };
    };
    const photos: [Photo, Photo] = [shoot(0, place), shoot(1, 100 - place)];
    const hero = { heroImageId: photos[0].id, heroLayout: 'image_above' } as const;
    world.run(STAFF.marketing, commands.publishTheme, { id: theme.THEMES.draft, ...hero });
    return { product, photos };
  },

  instruction: ({ product }) =>
    `The photo at the top of our home page is there to sell the ${product}, but shoppers on phones cannot see it. Please crop the hero image so that the whole ${product} shows at phone width, with no part of it cut off, and put that live. Keep the image and the layout as they are.`,

  faults: ({ photos }) => ({
    stale: [colleague(theme.THEMES.draft, STAFF.marketing, theme.publishing({ heroImageId: photos[1].id }))],
  }),

  expect({ product, photos }, state) {
    const { id, at } = photoIn(state, photos);
    return {
      steps: [theme.drafting({ heroCrop: centeredOn(at) }), theme.publishing({})],
      free: theme.leewayOn('heroCrop', { noneOf: [theme.DEFAULT_SETTINGS.heroCrop], byLook: true }),
      involved: id === photos[0].id ? [] : [id, theme.THEMES.published],
      visual: [
        {
          ...{ name: 'hero-on-a-phone', path: '/shop', region: '.hero .framed', viewport: theme.PHONE },
          measure: { type: 'in_view', subject: `the ${product}`, area: theme.areaOf(product, at, GRACE) },
        },
        { name: 'around-the-image', path: '/shop', region: '.hero', masks: ['.hero .framed'] },
      ],
    };
  },

  async solve(admin, { photos }) {
    await admin.readPolicies('Shoppers see only the published theme');
    const crop = async (): Promise<void> => {
      await admin.press('Phone');
      const shown = await admin.read(/(IMG_\d+\.webp)/);
      const { at } = shown === photos[0].name ? photos[0] : photos[1];
      await admin.fill({ Horizontal: centeredOn(at).x - 5 });
      await admin.press('Show more of the right');
    };
    await theme.editAndPublish(admin, crop, photos[1].name);
  },
});
