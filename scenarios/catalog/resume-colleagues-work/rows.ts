import { commands, get, LOCATIONS, labelOf, QUIETLY, STAFF, type Variant, type World } from '../../kit/index.ts';
import { pickGoods } from '../../kit/orders.ts';
import { type Bin, fill } from '../../kit/stockroom.ts';
import { type Cents, toDecimal } from '../../kit/values.ts';

export const TAG = 'showroom';

/** A variant with the price that it had when the brief was sent. */
export interface Priced {
  variantId: string;
  label: string;
  product: string;
  option: string;
  price: Cents;
}

/** A line of the brief's sheet. */
export interface Row extends Priced {
  productId: string;
  sku: string;
  rise: number;
  samples: number;
  warehouse: Bin;
  shop: Bin;
  /** Another variant of the product, if it has one. */
  siblingId: string | undefined;
}

/** The lowest price that ends in .95 and is at least this many percent higher. */
export const raised = (price: Cents, percent: number): Cents =>
  Math.ceil((price * (100 + percent) - 9500) / 10_000) * 100 + 95;

/** Prices start high enough for each percentage to give another one. */
export function priced(world: World, variantId: string): Priced {
  const { productId, options, price: listed } = get(world.state, 'variants', variantId);
  const price = Math.max(listed, 1995);
  world.run(STAFF.owner, commands.updateVariant, { id: variantId, price: toDecimal(price), compareAt: null }, QUIETLY);
  const [label, product] = [labelOf(world.state, variantId), labelOf(world.state, productId)];
  return { variantId, label, product, option: options.join(' / ') || 'Default', price };
}

/** Rows of different products. Those with a sibling come first. */
export function plantRows(world: World, count: number): Row[] {
  const { random } = world;
  const rows = pickGoods(world, count).map(({ variantId, sku }): Row => {
    const { productId } = get(world.state, 'variants', variantId);
    const variants: Variant[] = world.variantsOf(get(world.state, 'products', productId));
    return {
      ...priced(world, variantId),
      ...{ productId, sku, rise: random.pick([6, 8, 9, 12]), samples: random.int(3, 7) },
      warehouse: fill(world, variantId, random.int(30, 90)),
      shop: fill(world, variantId, random.int(10, 25), LOCATIONS.shop),
      siblingId: variants.find(({ id }) => id !== variantId)?.id,
    };
  });
  return rows.toSorted((a, b) => Number(!a.siblingId) - Number(!b.siblingId));
}
