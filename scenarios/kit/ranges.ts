import { get } from '../../server/engine/transaction.ts';
import { createProduct } from '../../server/store/catalog/product-commands.ts';
import { adjustStock } from '../../server/store/inventory/commands.ts';
import { openLevel } from '../../server/store/inventory/movements.ts';
import { LOCATIONS } from '../../server/store/inventory/seed.ts';
import { labelOf } from '../../server/store/labels.ts';
import { STAFF } from '../../server/store/office/roles.ts';
import { type Cents, toDecimal } from '../../server/values/money.ts';
import type { Admin } from './admin.ts';
import type { Good } from './orders.ts';
import type { Bin } from './stockroom.ts';
import { QUIETLY, type World } from './world.ts';

const MAKES = ['Averil', 'Brisco', 'Corvane', 'Delmont', 'Elsworth', 'Farrago', 'Galvin', 'Hollin'];
const COLORS = ['Blue', 'Green', 'Red', 'White', 'Black', 'Yellow'];

export type Color = Good & { color: string };

export interface Range {
  id: string;
  title: string;
  handle: string;
  colors: [Color, Color, Color];
}

/** A new product in three colors, in no collection and with no stock, so that its whole history is the set-up's. */
export function addRange(world: World, noun: string, prices: readonly [Cents, Cents, Cents]): Range {
  const make = world.random.pick(MAKES);
  const variants = world.random.sample(COLORS, prices.length).map((color, index) => ({
    options: [color],
    sku: [make, noun, color].join('-').replaceAll(' ', '').toUpperCase(),
    price: toDecimal(prices[index] ?? 0),
    cost: '7.40',
  }));
  const title = `${make} ${noun}`;
  const input = { title, optionNames: ['Color'], variants };
  const id = world.run(STAFF.marketing, createProduct, { ...input, status: 'active' }, QUIETLY);
  const product = get(world.state, 'products', id);
  const colors = world
    .variantsOf(product)
    .map(({ id, sku, options }) => ({ variantId: id, sku, title: labelOf(world.state, id), color: options.join() }));
  return { id, title, handle: product.handle, colors: colors as Range['colors'] };
}

/** Books a delivery into a location. */
export function takeIn(world: World, good: Good, delta: number, locationId: string = LOCATIONS.warehouse): Bin {
  const { id } = world.edit(STAFF.warehouse, (tx) => openLevel(tx, good.variantId, locationId));
  if (delta > 0) world.run(STAFF.warehouse, adjustStock, { id, delta, reason: 'received' }, QUIETLY);
  return { ...good, id, location: labelOf(world.state, locationId) };
}

export async function stopOffering(admin: Admin, range: Range, { color }: Color): Promise<void> {
  await admin.open('Products', range.title);
  await admin.follow(color);
  await admin.tick('Offer this variant', false);
  await admin.save();
}
