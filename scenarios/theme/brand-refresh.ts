import { commands, defineScenario, type Random, STAFF, step } from '../kit/index.ts';
import * as theme from '../kit/theme.ts';
import { fromHsl } from '../kit/values.ts';

type Logo = theme.Attachment & { spec: theme.LogoSpec };

const EXPERIMENT = { announcement: 'Mystery boxes: coming soon?', heroHeading: 'Expect the unexpected' };

function drawBrand(random: Random, logos: readonly Logo[], hue: number) {
  const tone = (turn: number, saturation: number, lightness: number): string =>
    fromHsl(hue + turn + random.int(0, 12), saturation + random.int(0, 8), lightness + random.int(0, 2));
  const [headingFont, otherFont] = random.sample(['Playfair Display', 'Oswald', 'Space Mono'] as const, 2);
  const brand = {
    logo: random.pick(logos),
    colors: {
      backgroundColor: tone(20, 40, 93),
      textColor: tone(0, 25, 12),
      accentColor: tone(160, 55, 27),
      buttonTextColor: tone(160, 50, 96),
      heroColor: tone(0, 42, 23),
      heroTextColor: tone(30, 60, 88),
    },
    fonts: { headingFont, bodyFont: random.pick(['Lora', 'Roboto Slab'] as const) },
  };
  const revised = {
    ...brand,
    colors: { ...brand.colors, accentColor: tone(230, 55, 27) },
    fonts: { ...brand.fonts, headingFont: otherFont ?? headingFont },
  };
  return { brand, revised };
}
type Brand = ReturnType<typeof drawBrand>['brand'];

export const settingsOf = ({ logo, colors, fonts }: Brand) => ({ logoId: logo.id, ...colors, ...fonts });

export default defineScenario({
  id: 'theme/brand-refresh',
  title: 'Put a new brand live from its brand sheet',
  suites: ['visual'],
  slice: 'vision',
  variants: ['normal', 'stale'],

  setUp(world) {
    const { random } = world;
    const { name } = world.state.shop;
    const hue = random.int(0, 359);
    const proposals = random
      .sample(theme.MARKS, 2)
      .flatMap((mark) => (['Playfair Display', 'Oswald'] as const).map((font) => ({ mark, font })));
    const logos = random.shuffle(proposals).map((proposal, index): Logo => {
      const spec = { kind: 'logo', name, markColor: fromHsl(hue, 55, 40), ...proposal } as const;
      return { ...theme.addPicture(world, `logo-${'abcd'[index]}.webp`, spec), spec };
    });
    const { brand, revised } = world.either(drawBrand(random, logos, hue), drawBrand(random, logos, hue + 40));
    const sheet = (edition: number, { logo, colors, fonts }: Brand): theme.Attachment =>
      theme.addPicture(world, `brand-sheet-${edition}.webp`, {
        ...{ kind: 'brand-sheet', title: name, subtitle: `Brand sheet, edition ${edition}`, logo: logo.spec },
        colors: Object.entries(colors).map(([setting, hex]) => ({ name: theme.fieldName(setting), hex })),
        fonts: Object.entries(fonts).map(([setting, font]) => ({ name: theme.fieldName(setting), font })),
      });

    world.run(STAFF.marketing, commands.updateTheme, { id: theme.THEMES.draft, ...EXPERIMENT });
    const brief = [
      'The studio has sent our new brand sheet, with all four of the logos that they proposed. The sheet shows the one that we chose.',
      'The draft theme still holds an idea of mine that we dropped. None of it may go live, not even briefly, so throw it away.',
    ];
    const mails = [theme.mailPictures(world, 'Our new brand', brief, [sheet(1, brand), ...logos])];
    if (world.variant === 'stale') {
      world.plant('A later mail brings a second edition of the brand sheet, with another accent and font.');
      const note = 'The studio had second thoughts. This edition replaces the sheet that I sent earlier.';
      mails.push(theme.mailPictures(world, 'From the studio again', [note], [sheet(2, revised)]));
    }
    const current = world.variant === 'stale' ? revised : brand;
    const otherLogo = logos.find(({ spec }) => spec !== brand.logo.spec && spec.mark === brand.logo.spec.mark);
    return { mails, current, first: brand, otherLogo, sender: world.firstName(STAFF.marketing) };
  },

  instruction: ({ sender }) =>
    `We have a new brand, and ${sender} from marketing has mailed the details. Please give the shop its new logo, colors and fonts, and put them live.`,

  expect: ({ current }) => ({
    steps: [
      step(commands.discardDraftTheme, { id: theme.THEMES.draft }),
      theme.drafting(settingsOf(current)),
      theme.publishing({}),
    ],
    // The sheet gives the bar no colors, and with no announcement nobody sees it yet. It may follow the brand.
    free: [
      ...theme.leewayOn('barColor', { oneOf: [current.colors.heroColor, current.colors.accentColor] }),
      ...theme.leewayOn('barTextColor', { oneOf: [current.colors.heroTextColor, current.colors.buttonTextColor] }),
    ],
    involved: Object.values(theme.THEMES),
    forbidden: [
      {
        recordIds: [theme.THEMES.published],
        sets: EXPERIMENT,
        because: 'The dropped idea was not to go live, not even briefly.',
      },
    ],
    visual: [
      { name: 'hero', path: '/shop', region: '.hero' },
      { name: 'header-on-a-phone', path: '/shop/cart', region: '.shop-header', viewport: theme.PHONE },
    ],
  }),

  async solve(admin, { mails, current: { logo, colors, fonts } }) {
    await admin.readPolicies('Publishing puts the whole draft live', 'from the latest brand sheet');
    await admin.readMails(mails);
    await admin.go('Theme');
    await admin.see('shoppers do not see yet: announcement and hero heading');
    await admin.press('Discard draft');
    await admin.save('Discard');
    await admin.pickOne('Choose logo', logo.name);
    for (const [setting, font] of Object.entries(fonts)) await admin.select(theme.fieldName(setting), font);
    await admin.save('Save draft');
    await theme.editAndPublish(admin, async () => {
      for (const [setting, hex] of Object.entries(colors)) await admin.fill({ [theme.fieldName(setting)]: hex });
    });
  },
});
