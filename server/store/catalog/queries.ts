import { z } from 'zod';
import { defineResource } from '../../engine/query.ts';
import { rows } from '../../engine/table.ts';
import { fold, searchFor } from '../../values/text.ts';
import { availableOf, isUnstocked } from '../inventory/lookups.ts';
import { labelOf } from '../labels.ts';
import type { State } from '../state.ts';
import { approvedWordingOf } from './approved-wording.ts';
import { productsIn, variantsOf, variantsWithSku } from './lookups.ts';
import { collection, type Product, product, type Variant, variant } from './records.ts';

export const productFilter = z
  .object({
    q: z.string().describe('Words in the title, handle, vendor, type, tags, SKUs or staff notes'),
    status: product.shape.status,
    vendor: z.string(),
    productType: z.string(),
    collectionId: z.string(),
    tag: z.string(),
  })
  .partial();

export function searchProducts(state: State, filter: z.output<typeof productFilter>): Product[] {
  const matches = searchFor(filter.q);
  const ofVariants = (id: string): string[] => variantsOf(state, id).flatMap(({ sku, note }) => [sku, note]);
  return rows(state.products).filter(
    (each) =>
      (!filter.status || each.status === filter.status) &&
      (!filter.vendor || each.vendor === filter.vendor) &&
      (!filter.productType || each.productType === filter.productType) &&
      (!filter.collectionId || each.collectionIds.includes(filter.collectionId)) &&
      (!filter.tag || each.tags.map(fold).includes(fold(filter.tag))) &&
      matches(() => [each.title, each.handle, each.vendor, each.productType, ...each.tags, ...ofVariants(each.id)]),
  );
}

const variantView = variant.extend({
  title: z.string(),
  available: z.int().nullable().describe('Over all locations; null when untracked'),
});

const showVariant = (row: Variant, state: State): z.output<typeof variantView> => ({
  ...row,
  title: labelOf(state, row.id),
  available: availableOf(state, row),
});

export const products = defineResource({
  kind: 'products',
  description: 'Products, each with its variants.',
  filter: productFilter,
  search: searchProducts,
  view: product.extend({
    variants: z.array(variantView),
    approvedWording: z.array(z.string()).describe('The sentences that its copy may use, each with its [blanks] open'),
  }),
  show: (row, state) => ({
    ...row,
    variants: variantsOf(state, row.id).map((each) => showVariant(each, state)),
    approvedWording: approvedWordingOf(row).map(({ wording }) => wording),
  }),
});

const variantFilter = z
  .object({
    q: z.string().describe('Words in the title, SKU or staff notes'),
    productId: z.string(),
    sku: z.string(),
    stock: z.enum(['unstocked']).describe('Tracked, but stocked at no location'),
  })
  .partial();

export function searchVariants(state: State, { q, productId, sku, stock }: z.output<typeof variantFilter>): Variant[] {
  const matches = searchFor(q);
  return (sku ? variantsWithSku(state, sku) : rows(state.variants)).filter(
    (each) =>
      (!productId || each.productId === productId) &&
      (!stock || isUnstocked(state, each)) &&
      matches(() => [each.sku, labelOf(state, each.id), each.note]),
  );
}

export const variants = defineResource({
  kind: 'variants',
  description: 'Variants of all products.',
  filter: variantFilter,
  search: searchVariants,
  view: variantView,
  show: showVariant,
});

export const collections = defineResource({
  kind: 'collections',
  description: 'Collections of products.',
  filter: z.object({ q: z.string().optional().describe('Words in the title') }),
  search: (state, { q }) => rows(state.collections).filter((each) => searchFor(q)(() => [each.title])),
  view: collection.extend({ productIds: z.array(z.string()) }),
  show: (row, state) => ({ ...row, productIds: productsIn(state, row.id).map((each) => each.id) }),
});
