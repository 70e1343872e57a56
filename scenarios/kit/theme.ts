import type { Leeway } from '../../graders/expectation.ts';
import { type Step, step } from '../../server/engine/command.ts';
import { addPhoto } from '../../server/store/catalog/seed.ts';
import { STAFF } from '../../server/store/office/roles.ts';
import type { SceneSpec, Standing } from '../../server/store/pictures/scene.ts';
import type { Color, Picture } from '../../server/store/pictures/spec.ts';
import { publishTheme, updateTheme } from '../../server/store/theme/commands.ts';
import { type Setting, THEMES, type ThemeSettings } from '../../server/store/theme/records.ts';
import type { Admin } from './admin.ts';
import type { Clerk } from './clerk.ts';
import { wrong } from './controls.ts';
import type { Letter, World } from './world.ts';

export { fieldName } from '../../server/store/changes.ts';
export { type LogoSpec, MARKS } from '../../server/store/pictures/artwork-spec.ts';
export type { MockupSpec } from '../../server/store/pictures/mockup.ts';
export { areaOf, type SceneSpec, type Standing } from '../../server/store/pictures/scene.ts';
export { changedSettings, publishedTheme } from '../../server/store/theme/lookups.ts';
export {
  type Crop,
  DEFAULT_SETTINGS,
  HERO_LAYOUTS,
  SECTION_NAMES,
  SECTIONS,
  type Section,
  type Setting,
  STORY_LAYOUTS,
  THEMES,
} from '../../server/store/theme/records.ts';

export const PHONE = { width: 390, height: 844 };

/** Colors that stand out from a scene's wall, and from each other. */
export const BOLD_COLORS: readonly Color[] = ['Red', 'Blue', 'Green', 'Yellow', 'Black'];

export const sceneOf = (room: number, ...items: [shape: Standing, color: Color, at: number][]): SceneSpec => ({
  kind: 'scene',
  room,
  items: items.map(([shape, color, at]) => ({ item: { shape, color, pattern: 'plain', backdrop: 0 }, at })),
});

export interface Attachment {
  id: string;
  name: string;
}

export const addPicture = (world: World, name: string, picture: Picture): Attachment => ({
  id: addPhoto(world, name, picture),
  name,
});

/** A mail from marketing. Its facts include the attachments' names, so a solver that reads it has them on screen. */
export function mailPictures(world: World, subject: string, lines: string[], files: readonly Attachment[]): Letter {
  const fileIds = files.map(({ id }) => id);
  const mail = world.mail({ from: STAFF.marketing, subject, body: lines.join('\n\n'), fileIds });
  return { ...mail, facts: [...lines, ...files.map(({ name }) => name)] };
}

export const publishing = (settings: Partial<ThemeSettings>): Step =>
  step(publishTheme, { id: THEMES.draft, ...settings });

export const drafting = (settings: Partial<ThemeSettings>): Step =>
  step(updateTheme, { id: THEMES.draft, ...settings });

/** Leeway on one setting, in the draft and in what is published from it. */
export const leewayOn = (field: Setting, leeway: Pick<Leeway, 'oneOf' | 'noneOf' | 'byLook'> = {}): Leeway[] =>
  Object.values(THEMES).map((id) => ({ id, field, ...leeway }));

/** Does the job with other values in some settings. */
export const workWithSettings = (clerk: Clerk, settings: Partial<ThemeSettings>): void =>
  clerk.work((plan) =>
    plan.map((each) => (each.command === updateTheme.name ? { ...each, input: { ...each.input, ...settings } } : each)),
  );

export const NEVER_PUBLISHES = wrong('saves the draft and never publishes it', 'state.required', (clerk: Clerk) =>
  clerk.workWithout(({ command }) => command === publishTheme.name),
);

/** Makes the edits and publishes. After a conflict, which must show `cue`, it makes them afresh on the latest draft. */
export async function editAndPublish(admin: Admin, edit: () => Promise<void>, cue = ''): Promise<void> {
  await admin.go('Theme');
  await edit();
  if ((await admin.submit('Publish')) === 'conflict') {
    await admin.see(cue);
    return editAndPublish(admin, edit, cue);
  }
  await admin.see('Published the theme');
}
