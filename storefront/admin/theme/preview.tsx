import type { FC } from 'hono/jsx';
import { find } from '../../../server/engine/table.ts';
import { fieldName } from '../../../server/store/changes.ts';
import { draftTheme, SETTINGS } from '../../../server/store/theme/lookups.ts';
import { IMAGE_SETTINGS, type ThemeSettings, themeSettings } from '../../../server/store/theme/records.ts';
import { formatContrast, hexContrast } from '../../../server/values/color.ts';
import { listOf } from '../../../server/values/text.ts';
import { ShopHome } from '../../shop/home.tsx';
import { Icon } from '../../ui/icon.tsx';
import type { Page } from '../../web/page.ts';
import type { PostedForm } from '../../web/posted-form.ts';
import { renderPage } from '../../web/respond.tsx';
import type { Visit } from '../../web/visit.ts';
import { COLOR_PAIRS, draftFrom } from './settings.ts';

export const previewPage: Page = {
  path: '/admin/theme/preview',
  View: ({ state }) => <ShopHome theme={draftTheme(state)} preview />,
};

/** What the editor shows beside each color: a swatch, and for a text color its contrast. */
export const readouts = (theme: ThemeSettings): Record<string, { color: string; contrast?: string }> =>
  Object.fromEntries(
    Object.entries(COLOR_PAIRS).flatMap(([text, ground]) => {
      const color = theme[text as keyof typeof COLOR_PAIRS];
      return [
        [text, { color, contrast: `Contrast ${formatContrast(hexContrast(color, theme[ground]))}` }],
        [ground, { color: theme[ground] }],
      ];
    }),
  );

/** The home page for the editor's form as it stands, which saves nothing. A mistyped setting shows as it was saved. */
export async function previewOf(form: PostedForm, visit: Visit): Promise<object> {
  const typed = draftFrom(form);
  const theme = { ...draftTheme(visit.state) };
  const mistyped = SETTINGS.filter((name) => {
    const { success, data } = themeSettings.shape[name].safeParse(typed[name]);
    const isLost = IMAGE_SETTINGS.some((each) => each === name) && data && !find(visit.state.files, String(data));
    if (!success || isLost || Object.keys(form.mistakes).some((path) => path.startsWith(`${name}.`))) return true;
    Object.assign(theme, { [name]: data });
    return false;
  });
  return {
    html: await renderPage(visit, <ShopHome theme={theme} preview />).text(),
    readouts: readouts(theme),
    note: mistyped.length > 0 ? `Not valid, so shown as last saved: ${listOf(mistyped.map(fieldName))}.` : '',
  };
}

const WIDTHS = [
  { label: 'Desktop', icon: 'monitor', width: 1280 },
  { label: 'Phone', icon: 'smartphone', width: 390 },
];

export const Preview: FC = () => (
  <section class="card theme-preview" aria-label="Preview" data-source={previewPage.path}>
    <header class="spread">
      <h2>Preview</h2>
      <div class="actions">
        {WIDTHS.map(({ label, icon, width }, index) => (
          <button type="button" class="button" aria-pressed={index === 0 ? 'true' : 'false'} data-width={width}>
            <Icon name={icon} />
            {label}
          </button>
        ))}
      </div>
    </header>
    <div class="stage">
      <iframe title="The home page, as the draft would show it" src={previewPage.path} />
      <p class="preview-note" aria-live="polite" />
    </div>
  </section>
);
