import type { Child, FC, PropsWithChildren } from 'hono/jsx';
import { get } from '../../server/engine/transaction.ts';
import { labelOf } from '../../server/store/labels.ts';
import type { PricedBasket, PricedLine } from '../../server/store/promotions/pricing.ts';
import { describeOffer } from '../../server/store/promotions/queries.ts';
import { formatMoney } from '../../server/values/money.ts';
import { Banner } from '../ui/content.tsx';
import { Totals } from '../ui/totals.tsx';
import { imageOf } from '../web/links.ts';
import { useVisit } from '../web/visit.ts';
import type { Quote } from './cart.ts';
import { ShopForm } from './form.tsx';
import { ShopFrame } from './frame.tsx';
import { Photo, Price } from './shelf.tsx';

/** `controls` takes the place of a line's plain quantity. */
export const CartLines: FC<{ lines: readonly PricedLine[]; controls?(line: PricedLine): Child }> = ({
  lines,
  controls,
}) => {
  const { state } = useVisit();
  return (
    <ul class="cart-lines" aria-label="Items">
      {lines.map((line) => {
        const { variantId, quantity, unitPrice, discount } = line;
        const { handle, status } = get(state, 'products', get(state, 'variants', variantId).productId);
        const name = labelOf(state, variantId);
        return (
          <li>
            <Photo fileId={imageOf(state, variantId)} />
            <div>
              {status === 'active' ? <a href={`/shop/products/${handle}?variant=${variantId}`}>{name}</a> : name}
              <p class="subdued">
                {!controls && `${quantity} × `}
                {formatMoney(unitPrice)}
              </p>
              {controls?.(line)}
            </div>
            <Price item={{ price: unitPrice * quantity - discount, was: discount > 0 ? unitPrice * quantity : null }} />
          </li>
        );
      })}
    </ul>
  );
};

export const Summary: FC<PropsWithChildren<{ of: Omit<PricedBasket, 'lines'> }>> = ({ of, children }) => {
  const { state } = useVisit();
  // A promotion's title is for staff only.
  const offer = (id: string): string => {
    const promotion = get(state, 'promotions', id);
    return `${promotion.code ? `${promotion.code}: ` : ''}${describeOffer(state, promotion)}`;
  };
  return (
    <section class="summary stack" aria-label="Summary">
      <h2>Summary</h2>
      <Totals of={of} offer={offer} />
      {children}
    </section>
  );
};

export const Warnings: FC<{ quote: Quote }> = ({ quote: { obstacles, notices } }) => (
  <>
    {[...obstacles, ...notices].map((text) => (
      <Banner tone="warning">{text}</Banner>
    ))}
  </>
);

interface CheckoutFrameProps {
  title: string;
  heading?: string;
  summary: Child;
  /** Makes the page one form, summary and all. */
  action?: string;
}

/** The cart and each step after it. */
export const CheckoutFrame: FC<PropsWithChildren<CheckoutFrameProps>> = (props) => {
  const { title, heading = title, action } = props;
  const columns = (
    <div class="checkout">
      <div class="stack">
        <h1>{heading}</h1>
        {props.children}
      </div>
      {props.summary}
    </div>
  );
  return <ShopFrame title={title}>{action ? <ShopForm action={action}>{columns}</ShopForm> : columns}</ShopFrame>;
};
