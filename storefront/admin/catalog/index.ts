import { searchProducts, searchVariants } from '../../../server/store/catalog/queries.ts';
import { defineAdminArea } from '../../web/admin-area.ts';
import { bulkEditPage } from './bulk-edit.tsx';
import { collectionPage } from './collection.tsx';
import { collectionListPage, searchCollections } from './collection-list.tsx';
import { optionsPage } from './options.tsx';
import { productPage } from './product.tsx';
import { newProductPage } from './product-form.tsx';
import { productListPage } from './product-list.tsx';
import { variantPage } from './variant.tsx';
import { newVariantPage } from './variant-form.tsx';

export const catalogArea = defineAdminArea({
  pages: [
    bulkEditPage,
    collectionListPage,
    collectionPage,
    productListPage,
    newProductPage,
    productPage,
    optionsPage,
    newVariantPage,
    variantPage,
  ],
  group: 'Catalog',
  sections: [
    { label: 'Products', icon: 'tag', paths: ['products', 'variants', 'bulk-edit', 'import'] },
    { label: 'Collections', icon: 'layers', paths: ['collections'] },
  ],
  links: { products: '/admin/products/:id', variants: '/admin/variants/:id', collections: '/admin/collections/:id' },
  search: [searchProducts, searchVariants, searchCollections],
  rank: { search: 10 },
});
