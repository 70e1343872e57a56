// Which of a store's products a season is about.

import { rows } from '../../server/engine/table.ts';
import { variantsOf } from '../../server/store/catalog/lookups.ts';
import type { Product, Variant } from '../../server/store/catalog/records.ts';
import { labelOf } from '../../server/store/labels.ts';
import type { State } from '../../server/store/state.ts';
import { MAX_LIST_PRICE, MIN_LIST_PRICE } from '../../server/store/trading/demand/index.ts';
import { groupBy } from '../../server/values/groups.ts';
import type { Random } from '../../server/values/random.ts';
import { fold, shorten } from '../../server/values/text.ts';

const PRODUCTS = 24;
const GROUP_SIZE = 3;
/** A product that costs many times what the others do would decide the score by itself. */
const FROM_MEDIAN = 4;
/** A promotion's title and a mail's subject must hold it. */
const MAX_NAME = 90;

export interface Choice {
  product: Product;
  variant: Variant;
  name: string;
  group: string;
}

/** One variant of each product, and the others only where the products are too few. */
function candidatesIn(state: State, random: Random): Omit<Choice, 'group'>[] {
  const listed = rows(state.products).flatMap((product) => {
    const fits = ({ offered, price }: Variant): boolean =>
      offered && price >= MIN_LIST_PRICE && price <= MAX_LIST_PRICE;
    const variants = product.status === 'active' ? variantsOf(state, product.id).filter(fits) : [];
    return variants.length > 0 ? { product, variants } : [];
  });
  const all = listed.flatMap(({ product, variants }) =>
    listed.length >= 2 * PRODUCTS
      ? { product, variant: random.pick(variants), name: product.title }
      : variants.map((variant) => ({ product, variant, name: labelOf(state, variant.id) })),
  );
  const median = all.map(({ variant }) => variant.price).sort((a, b) => a - b)[all.length >> 1] ?? 0;
  const near = all
    .filter(({ variant: { price } }) => price * FROM_MEDIAN >= median && price <= median * FROM_MEDIAN)
    .map((each) => ({ ...each, name: shorten(each.name, MAX_NAME) }));
  return [...new Map(near.map((each) => [fold(each.name), each])).values()];
}

/** Up to `PRODUCTS`, in groups of one type. Every type gets a group before any gets a second. */
export function pickRange(state: State, random: Random): Choice[] {
  const types = groupBy(random.shuffle(candidatesIn(state, random)), ({ product }) => product.productType || 'General');
  const groups = [...types].flatMap(([type, members]) =>
    [...groupBy([...members.entries()], ([place]) => Math.floor(place / GROUP_SIZE))].map(([round, own]) => ({
      round,
      picks: own.map(([, each]) => ({ ...each, group: round > 0 ? `${type} ${round + 1}` : type })),
    })),
  );
  const isLone = ({ picks }: (typeof groups)[number]): number => Number(picks.length === 1);
  return groups
    .sort((a, b) => isLone(a) - isLone(b) || a.round - b.round)
    .flatMap(({ picks }) => picks)
    .slice(0, PRODUCTS);
}
