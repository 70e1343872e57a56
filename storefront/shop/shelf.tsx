import type { FC } from 'hono/jsx';
import { variantsOf } from '../../server/store/catalog/lookups.ts';
import type { Product, Variant } from '../../server/store/catalog/records.ts';
import { availableOf } from '../../server/store/inventory/lookups.ts';
import { shelfPrice } from '../../server/store/promotions/pricing.ts';
import type { State } from '../../server/store/state.ts';
import { formatMoney } from '../../server/values/money.ts';
import { compareText, unique } from '../../server/values/text.ts';
import { mediaPath } from '../web/links.ts';
import { useVisit } from '../web/visit.ts';

export const isActive = (product: Product): boolean => product.status === 'active';

export const byTitle = (products: readonly Product[]): Product[] =>
  products.toSorted((a, b) => compareText(a.title, b.title));

/** A variant as shoppers meet it. */
export interface ShelfItem extends ReturnType<typeof shelfPrice> {
  variant: Variant;
  /** Null where stock is not tracked. */
  available: number | null;
}

/** Empty for a product that shoppers cannot see. */
export function shelfItems(state: State, product: Product): ShelfItem[] {
  const offered = product.status === 'active' ? variantsOf(state, product.id).filter((variant) => variant.offered) : [];
  return offered.map((variant) => ({ variant, ...shelfPrice(state, variant), available: availableOf(state, variant) }));
}

export const Price: FC<{ item: Pick<ShelfItem, 'price' | 'was'>; from?: boolean }> = ({
  item: { price, was },
  from,
}) => (
  <p class="price">
    <span class={was === null ? undefined : 'reduced'}>
      {from && 'From '}
      {formatMoney(price)}
    </span>{' '}
    {was !== null && (
      <s>
        <span class="visually-hidden">was </span>
        {formatMoney(was)}
      </s>
    )}
  </p>
);

export const Photo: FC<{ fileId?: string | null; alt?: string }> = ({ fileId, alt = '' }) =>
  fileId ? <img class="photo" src={mediaPath(fileId)} alt={alt} width="480" height="480" /> : <div class="photo" />;

export const ProductGrid: FC<{ products: readonly Product[] }> = ({ products }) => {
  const { state } = useVisit();
  return (
    <ul class="product-grid">
      {products.map((product) => {
        const items = shelfItems(state, product);
        const [cheapest] = items.toSorted((a, b) => a.price - b.price);
        if (!cheapest) return null;
        const soldOut = items.every((item) => item.available === 0);
        return (
          <li>
            <a href={`/shop/products/${product.handle}`}>
              <Photo fileId={product.imageIds[0]} />
              <h3>{product.title}</h3>
              <Price item={cheapest} from={items.some((item) => item.price !== cheapest.price)} />
              <p class="subdued">{unique(items.map((item) => item.variant.options[0])).join(', ')}</p>
              {soldOut ? (
                <span class="flag sold-out">Sold out</span>
              ) : (
                cheapest.was !== null && <span class="flag">Sale</span>
              )}
            </a>
          </li>
        );
      })}
    </ul>
  );
};
