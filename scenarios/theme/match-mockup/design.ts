import type { Random, Records } from '../../kit/index.ts';
import * as theme from '../../kit/theme.ts';

/** `copyId` is the same photo, uploaded a second time under another name. */
export type Photo = theme.Attachment & { scene: theme.SceneSpec; copyId: string };
/** Two takes of one scene, which differ in the color of one product. */
export type Takes = [Photo, Photo];

export function drawDesign(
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
    heroLayout: random.pick(theme.HERO_LAYOUTS),
    storyLayout: random.pick(theme.STORY_LAYOUTS),
    featured: random.pick(collections),
    sections: ['hero', ...random.shuffle<theme.Section>(['featured', 'story', grid])] as theme.Section[],
  };
}

export type Design = ReturnType<typeof drawDesign>;

export const settingsOf = ({ hero, story, featured, lookAlike: _, ...plain }: Design) => ({
  ...plain,
  ...{ heroImageId: hero.id, storyImageId: story.id, featuredCollectionId: featured.id },
});

export const lastTwoSwapped = (sections: theme.Section[]): theme.Section[] => [
  ...sections.slice(0, 2),
  ...sections.slice(2).reverse(),
];

export function mockupOf(shopName: string, design: Design): theme.MockupSpec {
  const { heroText, storyHeading, storyText, ...look } = theme.DEFAULT_SETTINGS;
  const { hero, story, heroHeading, heroLayout, storyLayout } = design;
  const blocks: Record<theme.Section, theme.MockupSpec['blocks'][number]> = {
    hero: { type: 'hero', heading: heroHeading, text: heroText, layout: heroLayout, scene: hero.scene },
    story: { type: 'story', heading: storyHeading, text: storyText, layout: storyLayout, scene: story.scene },
    featured: { type: 'featured', heading: design.featured.title },
    bestsellers: { type: 'tiles', heading: theme.SECTION_NAMES.bestsellers },
    collections: { type: 'tiles', heading: theme.SECTION_NAMES.collections },
  };
  const colors = {
    ...{ paper: look.backgroundColor, ink: look.textColor, accent: look.accentColor },
    ...{ hero: look.heroColor, onHero: look.heroTextColor },
  };
  return { kind: 'mockup', shopName, colors, blocks: design.sections.map((section) => blocks[section]) };
}
