import { Refusal } from '../../server/engine/refusal.ts';
import { collectionsWithHandle, productsIn, productsWithHandle } from '../../server/store/catalog/lookups.ts';
import { LOW_STOCK } from '../../server/store/inventory/queries.ts';
import { publishedTheme } from '../../server/store/theme/lookups.ts';
import { Prose } from '../ui/content.tsx';
import type { Page } from '../web/page.ts';
import { AddToCart, addToCart } from './add-to-cart.tsx';
import { allProductsPage } from './all-products.tsx';
import { cartPage } from './cart-page.tsx';
import { checkoutPages } from './checkout.tsx';
import { ShopFrame } from './frame.tsx';
import { Gallery } from './gallery.tsx';
import { ShopHome } from './home.tsx';
import { byTitle, isActive, Price, ProductGrid, type ShelfItem, shelfItems } from './shelf.tsx';
import { VariantChoice } from './variant-choice.tsx';

const notOnSale = (): Refusal => new Refusal('NOT_FOUND', 'The shop has no such page.');

const homePage: Page = {
  path: '/shop',
  View: ({ state }) => <ShopHome theme={publishedTheme(state)} />,
};

const collectionPage: Page = {
  path: '/shop/collections/:id',
  View({ state, id: handle }) {
    const [collection] = collectionsWithHandle(state, handle);
    if (!collection) throw notOnSale();
    const products = productsIn(state, collection.id).filter(isActive);
    return (
      <ShopFrame title={`${collection.title} | ${state.shop.name}`} description={collection.description}>
        <div class="intro">
          <h1>{collection.title}</h1>
          <p>{products.length > 0 ? collection.description : 'There is nothing here yet.'}</p>
        </div>
        <h2 class="visually-hidden">Products</h2>
        <ProductGrid products={byTitle(products)} />
      </ShopFrame>
    );
  },
};

function availability({ available }: ShelfItem): [tone: string, text: string] {
  if (available === 0) return ['out', 'Sold out'];
  return available !== null && available <= LOW_STOCK ? ['low', `Only ${available} left`] : ['in', 'In stock'];
}

const productPage: Page = {
  path: '/shop/products/:id',
  View({ state, id: handle, query }) {
    const [product] = productsWithHandle(state, handle);
    if (!product || !isActive(product)) throw notOnSale();
    const items = shelfItems(state, product);
    const chosen =
      items.find((item) => item.variant.id === query.get('variant')) ??
      items.find((item) => item.available !== 0) ??
      items[0];
    const [tone, stock] = chosen ? availability(chosen) : ['out', 'Not available at the moment'];
    return (
      <ShopFrame
        title={product.seoTitle || `${product.title} | ${state.shop.name}`}
        description={product.seoDescription}
      >
        <div class="product">
          <Gallery product={product} variant={chosen?.variant} />
          <div class="product-details">
            <p class="vendor">{product.vendor}</p>
            <h1>{product.title}</h1>
            {chosen && <Price item={chosen} />}
            {chosen && product.optionNames.length > 0 && (
              <VariantChoice optionNames={product.optionNames} items={items} chosen={chosen} />
            )}
            <p class={`availability ${tone}`}>{stock}</p>
            {chosen && chosen.available !== 0 && <AddToCart variantId={chosen.variant.id} />}
            <Prose text={product.description} />
            {chosen?.variant.sku && <p class="subdued">SKU {chosen.variant.sku}</p>}
          </div>
        </div>
      </ShopFrame>
    );
  },
  actions: { add: addToCart },
};

export const SHOP_PAGES: readonly Page[] = [
  homePage,
  allProductsPage,
  collectionPage,
  productPage,
  cartPage,
  ...checkoutPages,
];
