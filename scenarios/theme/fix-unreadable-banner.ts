import { colleague, commands, defineScenario, type Random, STAFF } from '../kit/index.ts';
import * as theme from '../kit/theme.ts';
import { formatContrast, fromHsl, hexContrast } from '../kit/values.ts';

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
export function sortOut(palette: readonly string[], bar: string) {
  const ranked = palette.toSorted((a, b) => hexContrast(b, bar) - hexContrast(a, bar));
  const reads = (color: string): boolean => hexContrast(color, bar) >= CONTRAST;
  return { readable: ranked.filter(reads), faint: ranked.filter((color) => !reads(color)) };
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
      id: theme.THEMES.draft,
      announcement: random.pick(ANNOUNCEMENTS),
      barColor,
      barTextColor: fromHsl(hue, 25, lightness < 50 ? 31 : 72),
    });
    const sheet = theme.addPicture(world, 'brand-sheet.webp', {
      ...{ kind: 'brand-sheet', title: state.shop.name, subtitle: 'Brand sheet: the palette' },
      ...{ colors, fonts: [] },
    });
    const note = 'Here is our brand sheet, for whenever you need it. These six are our only brand colors.';
    const mail = theme.mailPictures(world, 'Our brand sheet', [note], [sheet]);
    return { mail, palette: colors.map(({ hex }) => hex), barColor, laterBarColor };
  },

  instruction: () =>
    `Customers tell us that they cannot read the announcement bar in the shop. Please give its text one of the colors on our brand sheet, which is in the inbox, so that it has a contrast of at least ${CONTRAST}:1, and put that live. The bar's own color and its wording belong to a campaign, so leave them be.`,

  faults: ({ laterBarColor }) => ({
    stale: [colleague(theme.THEMES.draft, STAFF.marketing, theme.publishing({ barColor: laterBarColor }))],
  }),

  expect({ palette, barColor }, state) {
    const bar = theme.publishedTheme(state).barColor;
    return {
      steps: [theme.drafting({ barTextColor: sortOut(palette, bar).readable[0] }), theme.publishing({})],
      free: theme.leewayOn('barTextColor', { oneOf: palette, byLook: true }),
      involved: bar === barColor ? [] : [theme.THEMES.published],
      visual: [
        {
          ...{ name: 'announcement', path: '/shop/cart', region: '.announcement p', viewport: theme.PHONE },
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
    await theme.editAndPublish(admin, recolor, laterBarColor);
  },
});
