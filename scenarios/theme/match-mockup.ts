import { type Admin, defineScenario, type Random, type Records, rows, STAFF } from '../kit/index.ts';
import type { Attachment, MockupSpec, SceneSpec, Section, Setting, Standing } from '../kit/theme.ts';
import {
  addPicture,
  BOLD_COLORS,
  changedSettings,
  DEFAULT_SETTINGS,
  drafting,
  editAndPublish,
  HERO_LAYOUTS,
  leewayOn,
  mailPictures,
  PHONE,
  publishing,
  SECTION_NAMES,
  SECTIONS,
  STORY_LAYOUTS,
  sceneOf,
} from '../kit/theme.ts';
import { humanize } from '../kit/values.ts';

const HEADINGS = [
  'Make room for slow mornings',
  'Set the table and stay a while',
  'Small changes for warmer rooms',
  'Bring the weekend home',
  'Made for the long evenings',
];

/** `copyId` is the same photo, uploaded a second time under another name. */
type Photo = Attachment & { scene: SceneSpec; copyId: string };
/** Two takes of one scene, which differ in the color of one product. */
type Takes = [Photo, Photo];

function drawDesign(
  random: Random,
  heroHeading: string,
  shots: readonly Takes[],
  collections: readonly Records['collections'][],
) {
  const [[hero, lookAlike], [story]] = random.shuffle(shots).map((takes) => random.shuffle(takes)) as [Takes, Takes];
  const grid = random.pick(['bestsellers', 'collections'] as const);
  return {
    ...{ hero, lookAlike, story },
    heroHeading,
    heroLayout: random.pick(HERO_LAYOUTS),
    storyLayout: random.pick(STORY_LAYOUTS),
    featured: random.pick(collections),
    sections: ['hero', ...random.shuffle<Section>(['featured', 'story', grid])] as Section[],
  };
}
type Design = ReturnType<typeof drawDesign>;

export const settingsOf = ({ hero, story, featured, lookAlike: _, ...plain }: Design) => ({
  ...plain,
  ...{ heroImageId: hero.id, storyImageId: story.id, featuredCollectionId: featured.id },
});

export const lastTwoSwapped = (sections: Section[]): Section[] => [
  ...sections.slice(0, 2),
  ...sections.slice(2).reverse(),
];

function mockupOf(shopName: string, design: Design): MockupSpec {
  const { heroText, storyHeading, storyText, ...theme } = DEFAULT_SETTINGS;
  const { hero, story, heroHeading, heroLayout, storyLayout } = design;
  const blocks: Record<Section, MockupSpec['blocks'][number]> = {
    hero: { type: 'hero', heading: heroHeading, text: heroText, layout: heroLayout, scene: hero.scene },
    story: { type: 'story', heading: storyHeading, text: storyText, layout: storyLayout, scene: story.scene },
    featured: { type: 'featured', heading: design.featured.title },
    bestsellers: { type: 'tiles', heading: SECTION_NAMES.bestsellers },
    collections: { type: 'tiles', heading: SECTION_NAMES.collections },
  };
  const colors = {
    ...{ paper: theme.backgroundColor, ink: theme.textColor, accent: theme.accentColor },
    ...{ hero: theme.heroColor, onHero: theme.heroTextColor },
  };
  return { kind: 'mockup', shopName, colors, blocks: design.sections.map((section) => blocks[section]) };
}

async function arrange(admin: Admin, sections: readonly Section[]): Promise<void> {
  const order = [...new Set([...DEFAULT_SETTINGS.sections, ...SECTIONS])];
  for (const section of SECTIONS) await admin.tick(SECTION_NAMES[section], sections.includes(section));
  for (const [place, section] of sections.entries()) {
    for (let at = order.indexOf(section); at > place; at--) await admin.press(`Move ${SECTION_NAMES[section]} up`);
    order.splice(place, 0, ...order.splice(order.indexOf(section), 1));
  }
}

export default defineScenario({
  id: 'theme/match-mockup',
  title: "Make the home page match a designer's mock-up",
  suites: ['visual'],
  slice: 'vision',
  variants: ['normal', 'stale'],

  setUp(world) {
    const { random, state } = world;
    const shapes = random.shuffle<Standing>(['teapot', 'mug', 'lamp', 'vase']);
    let frame = random.int(1000, 8000);
    const shots = [0, 1].map((shot) => {
      const [left, right] = shapes.slice(shot * 2) as [Standing, Standing];
      const [same, ...varied] = random.sample(BOLD_COLORS, 3);
      return varied.map((color): Photo => {
        const scene = sceneOf(shot + shapes.indexOf('mug'), [left, same, 39], [right, color, 61]);
        frame += random.int(1, 30);
        const copyId = addPicture(world, `export-${frame}.webp`, scene).id;
        return { ...addPicture(world, `IMG_${frame}.webp`, scene), scene, copyId };
      }) as Takes;
    });
    const collections = rows(state.collections);
    const designs = random.sample(HEADINGS, 2).map((heading) => drawDesign(random, heading, shots, collections));
    const first = world.either(...(designs as [Design, Design]));
    const mockup = (round: number, design: Design): Attachment =>
      addPicture(world, `home-page-${round}.webp`, mockupOf(state.shop.name, design));

    const brief = [
      "Here is the designer's mock-up of the home page, and the photos from the shoot.",
      'Match its sections and their order, their wording, and which photo goes where. The gray tiles and bars stand for whatever the shop shows there. Our colors and fonts stay, and the photos need no cropping.',
    ];
    const mails = [mailPictures(world, 'The new home page', brief, [mockup(1, first), ...shots.flat()])];
    let design = first;
    if (world.variant === 'stale') {
      world.plant('A later mail brings a second mock-up, with another hero photo and order of sections.');
      design = { ...first, hero: first.lookAlike, lookAlike: first.hero, sections: lastTwoSwapped(first.sections) };
      const note = 'The designer has had another go. Please build this one, and not the one that I sent earlier.';
      mails.push(mailPictures(world, 'Second round', [note], [mockup(2, design)]));
    }
    return { mails, design, first, sender: world.firstName(STAFF.marketing) };
  },

  instruction: ({ sender }) =>
    `${sender} from marketing has mailed a design for our home page. Please make the shop's home page look like it, and put it live.`,

  expect({ design }) {
    const changes = changedSettings(DEFAULT_SETTINGS, { ...DEFAULT_SETTINGS, ...settingsOf(design) });
    const mustChange = (Object.keys(changes) as Setting[]).flatMap((setting) =>
      leewayOn(setting, { noneOf: [DEFAULT_SETTINGS[setting]], byLook: true }),
    );
    return {
      steps: [drafting(changes), publishing({})],
      free: [...mustChange, ...leewayOn('heroCrop', { byLook: true })],
      visual: [
        { name: 'home-page', path: '/shop', region: '.sections' },
        { name: 'hero-on-a-phone', path: '/shop', region: '.hero', viewport: PHONE },
      ],
    };
  },

  async solve(admin, { mails, design }) {
    await admin.readPolicies('Shoppers see only the published theme');
    await admin.readMails(mails);
    await editAndPublish(admin, async () => {
      await arrange(admin, design.sections);
      await admin.fill({ 'Hero heading': design.heroHeading });
      await admin.select('Hero layout', humanize(design.heroLayout));
      await admin.pickOne('Choose hero image', design.hero.name);
      await admin.select('Collection', design.featured.title);
      await admin.select('Story layout', humanize(design.storyLayout));
      await admin.pickOne('Choose story image', design.story.name);
    });
  },
});
