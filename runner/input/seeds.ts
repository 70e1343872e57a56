import { MAX_SEED } from '../../server/values/seed.ts';
import { unique } from '../../server/values/text.ts';
import { Mistyped } from '../../server/values/typed.ts';

export const MAX_SEEDS = 10_000;

/** `1,2,7-9` */
export function readSeeds(text: string): number[] {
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
