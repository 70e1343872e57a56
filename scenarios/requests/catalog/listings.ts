// What the catalog's requests share.

import { billsNaming } from '../../kit/catalog.ts';
import { type Admin, type Desk, type Item, type Product, rows } from '../../kit/index.ts';
import { fold } from '../../kit/values.ts';

/** Claims a product with a title of its own that is in no kit. Unlike `desk.product`, it spares the everyday ones. */
export function listing(
  desk: Desk,
  fits: (product: Product) => boolean,
  status: Product['status'] = 'active',
): Product {
  const all = rows(desk.state.products);
  const isFit = (product: Product): boolean =>
    product.status === status &&
    fits(product) &&
    all.filter(({ title }) => fold(title) === fold(product.title)).length === 1 &&
    desk.world.variantsOf(product).every(({ id }) => billsNaming(desk.state, id).length === 0) &&
    desk.canSpare([product]);
  const product = desk.require(desk.random.shuffle(all).find(isFit));
  desk.claimProduct(product.id);
  return product;
}

export async function openProduct(admin: Admin, { id, title }: Pick<Product, 'id' | 'title'>): Promise<void> {
  await admin.search('Products', title);
  await admin.followTo(id);
}

export async function setStatus(admin: Admin, product: Product, status: 'Active' | 'Archived'): Promise<void> {
  await openProduct(admin, product);
  await admin.select('Status', status);
  await admin.save();
}

export async function editVariant(admin: Admin, item: Item, fields: Record<string, string | number>): Promise<void> {
  await admin.openVariant(item);
  await admin.fill(fields);
  await admin.save();
}

export async function setOffered(admin: Admin, item: Item, offered: boolean): Promise<void> {
  await admin.openVariant(item);
  await admin.tick('Offer this variant', offered);
  await admin.save();
}
