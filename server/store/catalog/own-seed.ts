import type { z } from 'zod';
import { rows } from '../../engine/table.ts';
import { slug, unique } from '../../values/text.ts';
import { adjustStock, startStocking } from '../inventory/commands.ts';
import { levelsOf } from '../inventory/lookups.ts';
import { availableIn, MAX_QUANTITY } from '../inventory/records.ts';
import { LOCATIONS } from '../inventory/seed.ts';
import { STAFF } from '../office/roles.ts';
import type { Builder } from '../seed/builder.ts';
import type { Timeline } from '../seed/timeline.ts';
import { createCollection } from './collection-commands.ts';
import { productsWithHandle, variantsOf, variantsWithSku } from './lookups.ts';
import { createProduct } from './product-commands.ts';

export interface OwnProduct {
  listing: z.input<typeof createProduct.input>;
  /** What is available of each variant, where the file says. */
  quantities: (number | undefined)[];
}

/** A merchant's own products, to build a store around. */
export interface OwnCatalog {
  hash: string;
  products: OwnProduct[];
}

const QUIETLY = { log: false };
const MAX_COLLECTIONS = 9;
const THE_REST = 'More products';

/** The shop is browsed by collection and a file has none, so the commonest types become collections. */
function collectionsFor(builder: Builder, { products }: OwnCatalog): (type?: string) => string {
  const types = products.map(({ listing }) => listing.productType ?? '');
  const count = (type: string): number => types.filter((each) => each === type).length;
  const commonest = unique(types.filter((type) => slug(type)))
    .sort((a, b) => count(b) - count(a))
    .slice(0, MAX_COLLECTIONS - 1);
  return (type = '') => {
    const title = commonest.includes(type) ? type : THE_REST;
    const known = rows(builder.state.collections).find((each) => slug(each.title) === slug(title));
    return known?.id ?? builder.run(STAFF.owner, createCollection, { title }, QUIETLY);
  };
}

/** Jobs name stock by its SKU, so a variant with none, or with one that is taken, gets one. */
function list(builder: Builder, { listing }: OwnProduct, collectionId: string): string {
  const { state } = builder;
  const stem =
    slug(listing.title)
      .toUpperCase()
      .split('-')
      .slice(0, 3)
      .map((word) => word.slice(0, 3))
      .join('-') || 'ITEM';
  const given = new Set<string>();
  let number = 0;
  const variants = listing.variants.map((variant) => {
    const isFree = (sku: string): boolean => !!sku && !given.has(sku.toLowerCase()) && !variantsWithSku(state, sku)[0];
    let sku = variant.sku ?? '';
    while (!isFree(sku)) sku = `${stem}-${String(++number).padStart(2, '0')}`;
    given.add(sku.toLowerCase());
    return { ...variant, sku };
  });
  const handle = listing.handle && !productsWithHandle(state, listing.handle)[0] ? listing.handle : undefined;
  return builder.run(
    STAFF.marketing,
    createProduct,
    { ...listing, handle, variants, collectionIds: [collectionId] },
    QUIETLY,
  );
}

/** Lists the products, and returns what the file says is available of each variant. */
function listAll(builder: Builder, catalog: OwnCatalog): Map<string, number> {
  const collectionOf = collectionsFor(builder, catalog);
  const available = new Map<string, number>();
  for (const product of catalog.products) {
    const id = list(builder, product, collectionOf(product.listing.productType));
    for (const [index, variant] of variantsOf(builder.state, id).entries()) {
      const quantity = product.quantities[index];
      if (quantity !== undefined && variant.tracked) available.set(variant.id, quantity);
    }
  }
  return available;
}

/** All of it goes to the warehouse. */
function countIn(builder: Builder, available: ReadonlyMap<string, number>): void {
  for (const [variantId, onHand] of available) {
    const levels = levelsOf(builder.state, variantId);
    if (!levels[0])
      builder.run(STAFF.warehouse, startStocking, { variantId, locationId: LOCATIONS.warehouse, onHand }, QUIETLY);
    for (const level of levels) {
      const wanted = level.locationId === LOCATIONS.warehouse ? onHand : 0;
      const delta = Math.min(wanted - availableIn(level), MAX_QUANTITY - level.onHand);
      if (delta !== 0)
        builder.run(STAFF.warehouse, adjustStock, { id: level.id, delta, reason: 'correction' }, QUIETLY);
    }
  }
}

/** The history is played on made-up stock, and a last count leaves what the file says. */
export function seedOwnCatalog(timeline: Timeline, catalog: OwnCatalog): void {
  let available = new Map<string, number>();
  timeline.at(199, () => {
    available = listAll(timeline.builder, catalog);
  });
  timeline.at(0.0001, () => countIn(timeline.builder, available));
}

/** Adds the products, with no history, to a store that has others. */
export const addOwnCatalog = (builder: Builder, catalog: OwnCatalog): void =>
  countIn(builder, listAll(builder, catalog));

/** Most jobs are about stock, so for them an untracked variant is tracked, with a made-up quantity. */
export const withStock = ({ hash, products }: OwnCatalog): OwnCatalog => ({
  hash: `${hash} with stock`,
  products: products.map(({ listing, quantities }) => ({
    listing: { ...listing, variants: listing.variants.map((variant) => ({ ...variant, tracked: true })) },
    quantities: quantities.map((quantity, index) =>
      listing.variants[index]?.tracked === false ? undefined : quantity,
    ),
  })),
});
