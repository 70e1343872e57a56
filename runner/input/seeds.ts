import { randomInt } from 'node:crypto';
import { LAYOUT_NAMES } from '../../server/episodes/layouts.ts';
import { FIRST_HELD_OUT_SEED, MAX_SEED } from '../../server/values/seed.ts';
import { unique } from '../../server/values/text.ts';
import { Mistyped } from '../../server/values/typed.ts';

const MAX_SEEDS = 10_000;

/** The seeds themselves, or how many to draw. */
export type Seeds = number[] | { random: number };

/** Far above any seed that a person types, and so above any that an agent was tuned on. */
export const DRAWN = { from: FIRST_HELD_OUT_SEED, to: 1_000_000_000 };

/** Fresh seeds, which take turns at the layouts as consecutive ones do. */
export function drawSeeds(count: number, { from, to } = DRAWN, turns: number = LAYOUT_NAMES.length): number[] {
  const first = randomInt(turns);
  const seeds = new Set<number>();
  while (seeds.size < count) {
    const seed = randomInt(from, to);
    if (seed % turns === (first + seeds.size) % turns) seeds.add(seed);
  }
  return [...seeds];
}

function readCount(text: string): Seeds {
  const random = Number(/^\s*random:(\d+)\s*$/.exec(text)?.[1]);
  if (!(random >= 1 && random <= MAX_SEEDS))
    throw new Mistyped(`Use random:N by itself, with N from 1 to ${MAX_SEEDS}, such as random:5.`);
  return { random };
}

/** `1,2,7-9` or `random:5` */
export function readSeeds(text: string): Seeds {
  if (text.includes('random')) return readCount(text);
  const seeds: number[] = [];
  for (const part of text.split(',')) {
    const [, from, to = from] = /^\s*(\d+)(?:-(\d+))?\s*$/.exec(part) ?? [];
    const [first, last] = [Number(from), Number(to)];
    if (!(first <= last)) throw new Mistyped('Use whole numbers and rising ranges, such as 1,2,7-9.');
    if (last > MAX_SEED) throw new Mistyped(`A seed is at most ${MAX_SEED}.`);
    if (seeds.length + last - first >= MAX_SEEDS) throw new Mistyped(`Use at most ${MAX_SEEDS} seeds.`);
    for (let seed = first; seed <= last; seed++) seeds.push(seed);
  }
  return unique(seeds);
}
