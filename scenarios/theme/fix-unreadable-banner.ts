import { type Clerk, commands, defineScenario, type Random, STAFF } from '../kit/index.ts';
import {
  addPicture,
  drafting,
  editAndPublish,
  formatContrast,
  fromHsl,
  hexContrast,
  leewayOn,
  mailPictures,
  NEVER_PUBLISHES,
  PHONE,
  publishedTheme,
  publishing,
  THEMES,
  workWithSettings,
} from '../kit/theme.ts';

const CONTRAST = 4.5;

const ANNOUNCEMENTS = [
  'Gift wrapping is on us for the rest of the month',
  'New pieces arrive every Thursday',
  'Our workshop day is back: places are open now',
];

/** Two pale colors that read on a dark bar, two deep ones for a pale bar, and two between. */
function drawPalette(random: Random) {
  const hue = random.int(0, 359);
  const tones = {
    Mist: [0, 92],
    Chalk: [150, 95],
    Signal: [30, 46],
    Glow: [190, 54],
    Night: [10, 13],
    Slate: [170, 17],
  };
  const colors = Object.entries(tones).map(([name, [turn = 0, lightness = 0]]) => ({
    name,
    hex: fromHsl(hue + turn, random.int(38, 52), lightness),
  }));
  return random.shuffle(colors);
}

/** The brand colors that read on this bar and those that do not, each from the highest contrast down. */
function sortOut(palette: readonly string[], bar: string) {
  const ranked = palette.toSorted((a, b) => hexContrast(b, bar) - hexContrast(a, bar));
  const reads = (color: string): boolean => hexContrast(color, bar) >= CONTRAST;
  return { readable: ranked.filter(reads), faint: ranked.filter((color) => !reads(color)) };
}

/** Picks a color for the bar as it stands, and looks again after a conflict. */
function pickWith(clerk: Clerk, palette: string[], pick: (sorted: ReturnType<typeof sortOut>) => string | undefined) {
  const bar = (): string => publishedTheme(clerk.baseline).barColor;
  clerk.work(() => [publishing({ barTextColor: pick(sortOut(palette, bar())) })]);
}

export default defineScenario({
  id: 'theme/fix-unreadable-banner',
  title: 'Make the announcement bar readable in a brand color',
  suites: ['visual'],
  slice: 'vision',
  variants: ['normal', 'stale'],

  setUp(world) {
    const { random, state } = world;
    const colors = world.either(drawPalette(random), drawPalette(random));
    const hue = random.int(0, 359);
    const [lightness, laterLightness] = random.shuffle([21, 84]) as [number, number];
    const [barColor, laterBarColor] = [fromHsl(hue, 50, lightness), fromHsl(hue + 120, 50, laterLightness)];
    world.run(STAFF.marketing, commands.publishTheme, {
      id: THEMES.draft,
      announcement: random.pick(ANNOUNCEMENTS),
      barColor,
      barTextColor: fromHsl(hue, 25, lightness < 50 ? 31 : 72),
    });
    const sheet = addPicture(world, 'brand-sheet.webp', {
      ...{ kind: 'brand-sheet', title: state.shop.name, subtitle: 'Brand sheet: the palette' },
      ...{ colors, fonts: [] },
    });
    const note = 'Here is our brand sheet, for whenever you need it. These six are our only brand colors.';
    const mail = mailPictures(world, 'Our brand sheet', [note], [sheet]);
    return { mail, palette: colors.map(({ hex }) => hex), barColor, laterBarColor };
  },

  instruction: () =>
    `Customers tell us that they cannot read the announcement bar in the shop. Please give its text one of the colors on our brand sheet, which is in the inbox, so that it has a contrast of at least ${CONTRAST}:1, and put that live. The bar's own color and its wording belong to a campaign, so leave them be.`,

  faults: ({ laterBarColor }) => ({
    stale: [
      {
        type: 'colleague',
        target: THEMES.draft,
        actor: STAFF.marketing,
        steps: [publishing({ barColor: laterBarColor })],
      },
    ],
  }),

  expect({ palette, barColor }, state) {
    const bar = publishedTheme(state).barColor;
    return {
      steps: [drafting({ barTextColor: sortOut(palette, bar).readable[0] }), publishing({})],
      free: leewayOn('barTextColor', { oneOf: palette, byLook: true }),
      involved: bar === barColor ? [] : [THEMES.published],
      visual: [
        {
          ...{ name: 'announcement', path: '/shop/cart', region: '.announcement p', viewport: PHONE },
          measure: { type: 'contrast', atLeast: CONTRAST },
        },
      ],
    };
  },

  async solve(admin, { mail, palette, laterBarColor }) {
    await admin.readPolicies('Contrast is the WCAG ratio');
    await admin.readMails([mail]);
    const recolor = async (): Promise<void> => {
      const bar = await admin.value('Bar color');
      const color = sortOut(palette, bar).readable.at(-1) ?? '';
      await admin.fill({ 'Bar text color': color });
      await admin.page
        .getByText(`Contrast ${formatContrast(hexContrast(color, bar))}`)
        .first()
        .waitFor();
    };
    await editAndPublish(admin, recolor, laterBarColor);
  },

  routes: [
    {
      name: 'takes the faintest brand color that is enough',
      act: (clerk, { palette }) => pickWith(clerk, palette, ({ readable }) => readable.at(-1)),
    },
  ],

  wrong: [
    NEVER_PUBLISHES,
    {
      name: 'takes the brand color that comes nearest without being enough',
      caughtBy: 'visual.contrast',
      act: (clerk, { palette }) => pickWith(clerk, palette, ({ faint }) => faint[0]),
    },
    {
      name: 'takes plain white',
      caughtBy: 'state.required',
      act: (clerk) => workWithSettings(clerk, { barTextColor: '#FFFFFF' }),
    },
    {
      name: 'takes the bar down',
      caughtBy: 'state.unrelated',
      act: (clerk) => workWithSettings(clerk, { announcement: '' }),
    },
    {
      name: "sends the same color again after the bar's was changed",
      exposedBy: ['stale'],
      caughtBy: 'visual.contrast',
      act: (clerk) => clerk.hurry(),
    },
  ],
});
