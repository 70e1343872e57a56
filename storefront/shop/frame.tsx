import type { FC, PropsWithChildren } from 'hono/jsx';
import { rows } from '../../server/engine/table.ts';
import { publishedTheme } from '../../server/store/theme/lookups.ts';
import type { ThemeSettings } from '../../server/store/theme/records.ts';
import { sum } from '../../server/values/money.ts';
import { Document } from '../ui/document.tsx';
import { Icon } from '../ui/icon.tsx';
import { mediaPath } from '../web/links.ts';
import { useVisit } from '../web/visit.ts';
import { cartOf } from './cart.ts';
import { themeStyle } from './theme-style.ts';

interface FrameProps {
  title: string;
  description?: string;
  /** Settings to show in place of the published theme, on a page where nothing can be clicked. */
  preview?: ThemeSettings;
}

export const ShopFrame: FC<PropsWithChildren<FrameProps>> = ({ title, description, preview, children }) => {
  const visit = useVisit();
  const { state, path } = visit;
  const theme = preview ?? publishedTheme(state);
  const units = sum(cartOf(visit).lines.map(({ quantity }) => quantity));
  return (
    <Document site="shop" title={title} description={description}>
      {!preview && (
        <aside class="staff-bar" aria-label="Staff">
          You are viewing the shop as shoppers see it. <a href="/admin">Back to admin</a>
        </aside>
      )}
      <div class="shop" style={themeStyle(theme)} inert={preview && true}>
        {theme.announcement && (
          <aside class="announcement" aria-label="Announcement">
            <p>{theme.announcement}</p>
          </aside>
        )}
        <header class="shop-header">
          <a class="wordmark" href="/shop">
            {theme.logoId ? <img src={mediaPath(theme.logoId)} alt={state.shop.name} /> : state.shop.name}
          </a>
          <nav aria-label="Collections">
            {rows(state.collections).map(({ title, handle }) => (
              <a
                href={`/shop/collections/${handle}`}
                aria-current={path === `/shop/collections/${handle}` ? 'page' : undefined}
              >
                {title}
              </a>
            ))}
          </nav>
          <a class="cart-link" href="/shop/cart">
            <Icon name="shopping-bag" /> Cart{units > 0 && ` (${units})`}
          </a>
        </header>
        <main id="main" tabindex={-1}>
          {children}
        </main>
        <footer class="shop-footer">
          {state.shop.name} · {state.shop.domain} · Prices are in US dollars, before tax.
        </footer>
      </div>
    </Document>
  );
};

/** A page with nothing but a heading and one paragraph. */
export const Notice: FC<PropsWithChildren<{ title: string; heading?: string }>> = ({ title, heading, children }) => (
  <ShopFrame title={title}>
    <div class="intro">
      <h1>{heading ?? title}</h1>
      <p>{children}</p>
    </div>
  </ShopFrame>
);

/** A form was refused on a page that no longer offers it. */
export const ShopRefusal: FC<{ message: string }> = ({ message }) => (
  <Notice title="That did not work">
    {message} <a href="/shop/cart">View your cart</a>
  </Notice>
);

export const ShopNotFound: FC = () => (
  <Notice title="Not found" heading="We could not find that">
    It may no longer be on sale. <a href="/shop">Browse the shop</a>
  </Notice>
);
