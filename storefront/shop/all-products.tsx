import { rows } from '../../server/engine/table.ts';
import { variantsOf } from '../../server/store/catalog/lookups.ts';
import type { Product } from '../../server/store/catalog/records.ts';
import { labelOf } from '../../server/store/labels.ts';
import type { State } from '../../server/store/state.ts';
import { plural, searchFor } from '../../server/values/text.ts';
import { LinkButton } from '../ui/content.tsx';
import type { Page } from '../web/page.ts';
import { here } from '../web/visit.ts';
import { ShopFrame } from './frame.tsx';
import { ALL_PRODUCTS } from './header.tsx';
import { byTitle, isActive, ProductGrid } from './shelf.tsx';

const PAGE_SIZE = 24;

/** Searches only what shoppers can read, so no tag or note shows through. Matches in the title come first. */
function productsFor(state: State, words: string): Product[] {
  const matches = searchFor(words);
  const found = byTitle(rows(state.products).filter(isActive)).filter((product) => {
    const offered = variantsOf(state, product.id).filter((variant) => variant.offered);
    return (
      offered.length > 0 &&
      matches(() => [
        ...[product.title, product.vendor, product.productType, product.description],
        ...product.collectionIds.map((id) => labelOf(state, id)),
        ...offered.flatMap(({ options, sku }) => [...options, sku]),
      ])
    );
  });
  const inTitle = ({ title }: Product): boolean => matches(() => [title]);
  return [...found.filter(inTitle), ...found.filter((product) => !inTitle(product))];
}

export const allProductsPage: Page = {
  path: ALL_PRODUCTS,
  View(visit) {
    const { state, query } = visit;
    const words = query.get('q')?.trim() ?? '';
    const products = productsFor(state, words);
    const pages = Math.ceil(products.length / PAGE_SIZE);
    const page = Math.max(1, Math.min(pages, Math.trunc(Number(query.get('page'))) || 1));
    const to = (target: number): string => here(visit, { page: String(target) });
    const title = words ? `Results for “${words}”` : 'All products';
    return (
      <ShopFrame title={`${title} | ${state.shop.name}`}>
        <div class="intro">
          <h1>{title}</h1>
          {words && products.length === 0 ? (
            <p>
              We found nothing. Try fewer words, or <a href={ALL_PRODUCTS}>see all products</a>.
            </p>
          ) : (
            <p>{plural(products.length, 'product')}</p>
          )}
        </div>
        <h2 class="visually-hidden">Products</h2>
        <ProductGrid products={products.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE)} />
        {pages > 1 && (
          <nav class="pager" aria-label="Pages">
            {page > 1 && <LinkButton href={to(page - 1)}>Previous</LinkButton>}
            <span class="subdued">
              Page {page} of {pages}
            </span>
            {page < pages && <LinkButton href={to(page + 1)}>Next</LinkButton>}
          </nav>
        )}
      </ShopFrame>
    );
  },
};
