import { find } from '../../engine/table.ts';
import type { Invariants } from '../area.ts';
import { collectionsWithHandle, productsWithHandle, variantsOf, variantsWithSku } from './lookups.ts';

export const catalogInvariants: Invariants = {
  products: (product, state) => ({
    'its handle is unique': productsWithHandle(state, product.handle).length === 1,
    'it has a variant': variantsOf(state, product.id).length > 0,
    'its collections exist': product.collectionIds.every((id) => find(state.collections, id)),
    'its images exist': product.imageIds.every((id) => find(state.files, id)),
  }),
  variants(variant, state) {
    const product = find(state.products, variant.productId);
    return {
      'it has a value for each option of its product': variant.options.length === product?.optionNames.length,
      'its SKU is unique': variantsWithSku(state, variant.sku).length <= 1,
      'its compare-at price is above its price': variant.compareAt === null || variant.compareAt > variant.price,
      "its image is one of its product's": variant.imageId === null || !!product?.imageIds.includes(variant.imageId),
    };
  },
  collections: (collection, state) => ({
    'its handle is unique': collectionsWithHandle(state, collection.handle).length === 1,
  }),
};
