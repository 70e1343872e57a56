import type { FC, PropsWithChildren } from 'hono/jsx';
import type { Refusal } from '../../server/engine/refusal.ts';
import { publishedTheme } from '../../server/store/theme/lookups.ts';
import type { ThemeSettings } from '../../server/store/theme/records.ts';
import { Document } from '../ui/document.tsx';
import { useVisit } from '../web/visit.ts';
import { plainly } from './form.tsx';
import { ShopHeader } from './header.tsx';
import { themeStyle } from './theme-style.ts';

interface FrameProps {
  title: string;
  description?: string;
  /** Settings to show in place of the published theme, on a page where nothing can be clicked. */
  preview?: ThemeSettings;
}

export const ShopFrame: FC<PropsWithChildren<FrameProps>> = ({ title, description, preview, children }) => {
  const { state } = useVisit();
  const theme = preview ?? publishedTheme(state);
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
        <ShopHeader logoId={theme.logoId} />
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

/** For an unknown address, or a form that was refused on a page that no longer offers it. Without a refusal, it was a bug. */
export const ShopError: FC<{ refusal?: Refusal }> = ({ refusal }) =>
  refusal?.code === 'NOT_FOUND' ? (
    <Notice title="Not found" heading="We could not find that">
      It may no longer be on sale. <a href="/shop">Browse the shop</a>
    </Notice>
  ) : (
    <Notice title="That did not work">
      {refusal ? plainly(refusal.message, refusal.details.fields) : 'Something went wrong on our side.'}{' '}
      <a href="/shop/cart">View your cart</a>
    </Notice>
  );
