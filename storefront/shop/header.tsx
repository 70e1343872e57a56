import type { FC } from 'hono/jsx';
import { rows } from '../../server/engine/table.ts';
import { sum } from '../../server/values/money.ts';
import { Icon } from '../ui/icon.tsx';
import { mediaPath } from '../web/links.ts';
import { useVisit } from '../web/visit.ts';
import { cartOf } from './cart.ts';

export const ALL_PRODUCTS = '/shop/products';

const Menu: FC = () => {
  const { state, path } = useVisit();
  const links = [
    { title: 'All products', href: ALL_PRODUCTS },
    ...rows(state.collections).map(({ title, handle }) => ({ title, href: `/shop/collections/${handle}` })),
  ];
  return (
    <nav aria-label="Collections">
      {links.map(({ title, href }) => (
        <a href={href} aria-current={path === href ? 'page' : undefined}>
          {title}
        </a>
      ))}
    </nav>
  );
};

/** The shop has no script, so the menu is here twice: folded for a phone, and laid out. The styles show one. */
export const ShopHeader: FC<{ logoId: string | null }> = ({ logoId }) => {
  const visit = useVisit();
  const { state, path, query } = visit;
  const units = sum(cartOf(visit).lines.map(({ quantity }) => quantity));
  const sought = path === ALL_PRODUCTS ? query.get('q') : null;
  return (
    <header class="shop-header">
      <details class="menu">
        <summary>
          <Icon name="menu" /> Menu
        </summary>
        <Menu />
      </details>
      <a class="wordmark" href="/shop">
        {logoId ? <img src={mediaPath(logoId)} alt={state.shop.name} /> : state.shop.name}
      </a>
      <search>
        <form action={ALL_PRODUCTS}>
          <input type="search" name="q" value={sought ?? ''} placeholder="Search" aria-label="Search products" />
          <button type="submit" aria-label="Search">
            <Icon name="search" />
          </button>
        </form>
      </search>
      <a class="cart-link" href="/shop/cart">
        <Icon name="shopping-bag" /> Cart{units > 0 && ` (${units})`}
      </a>
      <Menu />
    </header>
  );
};
