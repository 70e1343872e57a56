// Which requests and complications a seed draws.

import { groupBy } from '../../../server/values/groups.ts';
import { complicationsOf } from '../complications/index.ts';
import type { VariantName } from '../define.ts';
import type { Complication } from '../requests/draft.ts';
import type { RequestKind } from '../requests/kind.ts';
import type { ShiftBuilder } from './builder.ts';

/** They follow the last requests to be planted, whose records are the newest. */
const DECOYS = 20;

export type Pairing = readonly [RequestKind, Complication];

/** Those of the kinds' complications that this variant itself brings, and that can occur on the builder's seed. */
export const pairingsIn = (builder: ShiftBuilder, kinds: readonly RequestKind[], variant: VariantName): Pairing[] =>
  kinds.flatMap((kind) =>
    complicationsOf(kind, builder.limits).flatMap((each) => (each.variant === variant ? [[kind, each] as const] : [])),
  );

/** Deals each item once before any comes again, so that a short shift is varied and a long one has them all. */
function dealer<T>({ world }: ShiftBuilder, items: readonly T[]): () => T | undefined {
  let deck: T[] = [];
  return () => {
    if (deck.length === 0) deck = world.random.shuffle(items);
    return deck.pop();
  };
}

/** One card for each complication, and up to three for those that fit many kinds, as an office sees more of them. */
const deckOf = (pairings: readonly Pairing[]): Pairing[][] =>
  [...groupBy(pairings, ([, { name }]) => name).values()].flatMap((own) =>
    Array.from({ length: Math.min(3, Math.ceil(own.length / 6)) }, () => own),
  );

/** Fills every slot. One request in three has a complication, and in a fault variant most of those are its own. */
export function fill(builder: ShiftBuilder, kinds: readonly RequestKind[]): void {
  const { random, variant } = builder.world;
  const plain = dealer(builder, kinds);
  const dealerFor = (own: VariantName) => dealer(builder, deckOf(pairingsIn(builder, kinds, own)));
  const [usual, faulty] = [dealerFor('normal'), dealerFor(variant)];
  for (let place = 0, misses = 0; builder.slots.length > 0; ) {
    const pairings = place % 3 === 0 && misses < 20 ? (place % 9 === 3 ? usual : faulty)() : undefined;
    const [kind, complication] = pairings ? random.pick(pairings) : [plain() as RequestKind];
    if (builder.add(kind, complication)) {
      [place, misses] = [place + 1, 0];
      if (builder.slots.length < DECOYS) builder.addDecoy(random.pick(kinds));
    } else if (++misses > 20 + 2 * kinds.length) throw new Error('The store has too few records for so many requests.');
  }
}
