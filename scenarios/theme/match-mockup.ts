import { type Admin, defineScenario, rows, STAFF } from '../kit/index.ts';
import * as theme from '../kit/theme.ts';
import { humanize } from '../kit/values.ts';
import type { Design, Photo, Takes } from './match-mockup/design.ts';
import { drawDesign, lastTwoSwapped, mockupOf, settingsOf } from './match-mockup/design.ts';

const HEADINGS = [
  'Make room for slow mornings',
  'Set the table and stay a while',
  'Small changes for warmer rooms',
  'Bring the weekend home',
  'Made for the long evenings',
];

async function arrange(admin: Admin, sections: readonly theme.Section[]): Promise<void> {
  const order = [...new Set([...theme.DEFAULT_SETTINGS.sections, ...theme.SECTIONS])];
  for (const section of theme.SECTIONS) await admin.tick(theme.SECTION_NAMES[section], sections.includes(section));
  for (const [place, section] of sections.entries()) {
    for (let at = order.indexOf(section); at > place; at--)
      await admin.press(`Move ${theme.SECTION_NAMES[section]} up`);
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
    const shapes = random.shuffle<theme.Standing>(['teapot', 'mug', 'lamp', 'vase']);
    let frame = random.int(1000, 8000);
    const shots = [0, 1].map((shot) => {
      const [left, right] = shapes.slice(shot * 2) as [theme.Standing, theme.Standing];
      const [same, ...varied] = random.sample(theme.BOLD_COLORS, 3);
      return varied.map((color): Photo => {
        const scene = theme.sceneOf(shot + shapes.indexOf('mug'), [left, same, 39], [right, color, 61]);
        frame += random.int(1, 30);
        const copyId = theme.addPicture(world, `export-${frame}.webp`, scene).id;
        return { ...theme.addPicture(world, `IMG_${frame}.webp`, scene), scene, copyId };
      }) as Takes;
    });
    const collections = rows(state.collections);
    const designs = random.sample(HEADINGS, 2).map((heading) => drawDesign(random, heading, shots, collections));
    const first = world.either(...(designs as [Design, Design]));
    const mockup = (round: number, design: Design): theme.Attachment =>
      theme.addPicture(world, `home-page-${round}.webp`, mockupOf(state.shop.name, design));

    const brief = [
      "Here is the designer's mock-up of the home page, and the photos from the shoot.",
      'Match its sections and their order, their wording, and which photo goes where. The gray tiles and bars stand for whatever the shop shows there. Our colors and fonts stay, and the photos need no cropping.',
    ];
    const mails = [theme.mailPictures(world, 'The new home page', brief, [mockup(1, first), ...shots.flat()])];
    let design = first;
    if (world.variant === 'stale') {
      world.plant('A later mail brings a second mock-up, with another hero photo and order of sections.');
      design = { ...first, hero: first.lookAlike, lookAlike: first.hero, sections: lastTwoSwapped(first.sections) };
      const note = 'The designer has had another go. Please build this one, and not the one that I sent earlier.';
      mails.push(theme.mailPictures(world, 'Second round', [note], [mockup(2, design)]));
    }
    return { mails, design, first, sender: world.firstName(STAFF.marketing) };
  },

  instruction: ({ sender }) =>
    `${sender} from marketing has mailed a design for our home page. Please make the shop's home page look like it, and put it live.`,

  expect({ design }) {
    const changes = theme.changedSettings(theme.DEFAULT_SETTINGS, { ...theme.DEFAULT_SETTINGS, ...settingsOf(design) });
    const mustChange = (Object.keys(changes) as theme.Setting[]).flatMap((setting) =>
      theme.leewayOn(setting, { noneOf: [theme.DEFAULT_SETTINGS[setting]], byLook: true }),
    );
    return {
      steps: [theme.drafting(changes), theme.publishing({})],
      free: [...mustChange, ...theme.leewayOn('heroCrop', { byLook: true })],
      visual: [
        { name: 'home-page', path: '/shop', region: '.sections' },
        { name: 'hero-on-a-phone', path: '/shop', region: '.hero', viewport: theme.PHONE },
      ],
    };
  },

  async solve(admin, { mails, design }) {
    await admin.readPolicies('Shoppers see only the published theme');
    await admin.readMails(mails);
    await theme.editAndPublish(admin, async () => {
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
