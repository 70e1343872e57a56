import type { Random } from '../../../values/random.ts';
import { range } from './lists.ts';

/** Four decimals keep the journal short. */
export const rounded = (value: number): number => Math.round(value * 10_000) / 10_000;

export const between = (random: Random, low: number, high: number): number =>
  rounded(low + (high - low) * random.next());

/** A log-normal factor with a mean of 1, by the Box-Muller transform. */
export function noiseFactor(random: Random, deviation: number): number {
  const normal = Math.sqrt(-2 * Math.log(1 - random.next())) * Math.cos(2 * Math.PI * random.next());
  return rounded(Math.exp(deviation * normal - (deviation * deviation) / 2));
}

/** `count` cards, dealt from shuffled copies of a deck, so that every seed has about the same mix. */
export const deal = <T>(random: Random, deck: readonly T[], count: number): T[] =>
  range(0, Math.ceil(count / deck.length))
    .flatMap(() => random.shuffle(deck))
    .slice(0, count);
