import { SETTINGS } from '../../../server/store/theme/lookups.ts';
import { THEMES, type ThemeSettings } from '../../../server/store/theme/records.ts';
import type { PostedForm } from '../../web/posted-form.ts';

/** The colors that are read against each other: the text's, then its background's. */
export const COLOR_PAIRS = {
  textColor: 'backgroundColor',
  buttonTextColor: 'accentColor',
  barTextColor: 'barColor',
  heroTextColor: 'heroColor',
} as const;

/** The editor's form as the input of the commands that save and publish. */
export function draftFrom(form: PostedForm): ThemeSettings & { id: string } {
  const typed = SETTINGS.map((name) => [name, name.endsWith('Id') ? form.text(name) || null : form.text(name)]);
  const percent = (name: string): number => form.percent(`heroCrop.${name}`);
  return {
    ...Object.fromEntries(typed),
    id: THEMES.draft,
    sections: form.all('sections'),
    heroCrop: { x: percent('x'), y: percent('y'), zoom: percent('zoom') },
  };
}
