// What is kept from training. This loads no scenario, so that `list` stays quick.

import { sha256 } from '../../server/engine/hash.ts';
import { LAYOUT_NAMES, type LayoutChoice, type LayoutName, layoutFor } from '../../server/episodes/layouts.ts';
import { FIRST_HELD_OUT_SEED } from '../../server/values/seed.ts';
import { listOf } from '../../server/values/text.ts';
import { UsageError } from '../system/errors.ts';
import { DRAWN, drawSeeds, type Seeds } from './seeds.ts';

export const SPLITS = ['train', 'validation', 'test'] as const;
export type Split = (typeof SPLITS)[number];

/** What a score on each one is a score of. */
export const SPLIT_MEANINGS: Record<Split, string> = {
  train: 'the seeds, kinds of job and layouts that an agent may be trained on',
  validation: 'new seeds, of the kinds of job and in the layouts of train',
  test: 'new seeds, of kinds of job and in a layout that train never has',
};

const HELD_OUT_LAYOUT: LayoutName = 'roomy';

/** Chosen once, so that each area of three kinds or more had some on both sides. Another would void every trained model's score. */
const SALT = 'split 105255';

/**
 * One kind in four, by its name alone, so adding a scenario moves no other. The family is left out, so that a job and a
 * request of the same name are on the same side.
 */
const isHeldOut = (id: string): boolean => '048c'.includes(sha256(`${SALT}:${id.split('/')[1]}`).charAt(0));

/** A shift is in every split, and draws only that split's kinds of request. So is the season, whose seeds set the splits apart. */
const isShift = (id: string): boolean => /^shift\/(hour|day|week|season)$/.test(id);

/** Whether the scenario with this id is in the split. With no split, all are. */
export const isInSplit = (id: string, split?: Split): boolean =>
  !split || isShift(id) || isHeldOut(id) === (split === 'test');

export function checkInSplit(id: string, split?: Split): void {
  if (isInSplit(id, split)) return;
  const why =
    split === 'test' ? 'It is a kind of job to train on, whose new seeds are in validation' : 'It is held out for test';
  throw new UsageError(
    `${id} is not in the split ${split}. ${why}. \`shopdrill list --split ${split}\` shows what is.`,
  );
}

const layoutsIn = (split?: Split): readonly LayoutName[] =>
  LAYOUT_NAMES.filter((name) => !split || (name === HELD_OUT_LAYOUT) === (split === 'test'));

export function checkLayout(split: Split | undefined, choice: LayoutChoice): void {
  const layouts = layoutsIn(split);
  if (choice !== 'seed' && !layouts.includes(choice))
    throw new UsageError(`The layout ${choice} is not in the split ${split}. Use ${listOf(layouts, 'or')}.`);
}

/** A job's layout. Seeds take turns at the split's own. */
export function layoutIn(split: Split | undefined, seed: number, choice: LayoutChoice = 'seed'): LayoutName {
  checkLayout(split, choice);
  return layoutFor(seed, choice, layoutsIn(split));
}

/** The seeds that were given, if all are in the split, or so many fresh ones from it. By default, its first. */
export function seedsIn(split: Split | undefined, seeds?: Seeds): number[] {
  const first = !split || split === 'train' ? 1 : FIRST_HELD_OUT_SEED;
  if (!seeds) return [first];
  if (!Array.isArray(seeds)) {
    const range = split === 'train' ? { from: first, to: FIRST_HELD_OUT_SEED } : DRAWN;
    return drawSeeds(seeds.random, range, layoutsIn(split).length);
  }
  const stranger = split && seeds.find((seed) => seed < FIRST_HELD_OUT_SEED !== (split === 'train'));
  if (stranger === undefined) return seeds;
  const range = split === 'train' ? `below ${FIRST_HELD_OUT_SEED}` : `from ${FIRST_HELD_OUT_SEED} up`;
  throw new UsageError(
    `Seed ${stranger} is not in the split ${split}, whose seeds are those ${range}. Use ${first}-${first + 9}, say, or random:10.`,
  );
}
