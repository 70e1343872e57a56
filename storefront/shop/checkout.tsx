import type { FC, PropsWithChildren } from 'hono/jsx';
import { parseOrRefuse } from '../../server/engine/refusal.ts';
import { find } from '../../server/engine/table.ts';
import { get } from '../../server/engine/transaction.ts';
import { checkOut, shopper } from '../../server/store/orders/commands.ts';
import { formatMoney, toDecimal } from '../../server/values/money.ts';
import { AddressFields, PostalAddress, readAddress } from '../ui/address.tsx';
import { TextField } from '../ui/fields.tsx';
import { Submit } from '../ui/form.tsx';
import { action, type Page } from '../web/page.ts';
import type { PostedForm } from '../web/posted-form.ts';
import type { Rejection } from '../web/visit.ts';
import { type Cart, cartOf, type Quote, quoteFor, takeOrdered } from './cart.ts';
import { cartPage, EmptyCart } from './cart-page.tsx';
import { ShopForm } from './form.tsx';
import { Notice } from './frame.tsx';
import { CartLines, CheckoutFrame, Summary, Warnings } from './summary.tsx';

const PAYMENT = 'You pay by bank transfer, quoting your order number. Nothing is charged now.';

const shopperFrom = (form: PostedForm) => ({
  email: form.text('email'),
  name: form.text('name'),
  shippingAddress: readAddress(form, 'shippingAddress'),
});

const Step: FC<PropsWithChildren<{ title: string; quote: Quote }>> = ({ title, quote, children }) => (
  <CheckoutFrame title={title} summary={<Summary of={quote.priced} />}>
    <Warnings quote={quote} />
    {children}
    <a href="/shop/cart">Back to cart</a>
  </CheckoutFrame>
);

const detailsPage: Page = {
  path: '/shop/checkout',
  View(visit) {
    const { lines, shopper: known } = cartOf(visit);
    if (lines.length === 0) return <EmptyCart />;
    return (
      <Step title="Your details" quote={quoteFor(visit)}>
        <ShopForm action="details" explain={() => 'Please check the details marked below.'}>
          <TextField name="email" label="Email" value={known?.email} />
          <TextField name="name" label="Full name" value={known?.name} />
          <AddressFields name="shippingAddress" value={known?.shippingAddress} />
          <Submit>Review order</Submit>
        </ShopForm>
      </Step>
    );
  },
  actions: {
    details(form, visit) {
      cartOf(visit).shopper = parseOrRefuse(shopper, shopperFrom(form));
      return '/shop/review';
    },
  },
};

/** The form carries the whole order as it was shown, so sending it twice, or after the cart has changed, is safe. */
const OrderFields: FC<{ quote: Quote; buyer: NonNullable<Cart['shopper']> }> = ({
  quote: { priced, codes },
  buyer,
}) => {
  const fields = [
    ['email', buyer.email],
    ['name', buyer.name],
    ...Object.entries(buyer.shippingAddress).map(([part, text]) => [`shippingAddress.${part}`, text]),
    ...priced.lines.flatMap(({ variantId, quantity }) => [
      ['lines', variantId],
      ['linesQuantity', String(quantity)],
    ]),
    ...codes.map((code) => ['codes', code]),
    ['expectedTotal', toDecimal(priced.total)],
  ];
  return (
    <>
      {fields.map(([name, value]) => (
        <input type="hidden" name={name} value={value} />
      ))}
    </>
  );
};

/** The command's own refusal is worded for staff. The page's warnings say what else has changed. */
function whyNotPlaced({ priced: { total }, obstacles }: Quote, { form }: Rejection): string {
  if (obstacles.length > 0) return 'We could not place your order. Please go back to your cart and change it.';
  const news = form.text('expectedTotal') === toDecimal(total) ? '' : ` The total is now ${formatMoney(total)}.`;
  return `We could not place your order.${news} Please check it, then place it again.`;
}

const reviewPage: Page = {
  path: '/shop/review',
  Timeout: () => (
    <Notice title="We took too long to reply">
      Your order may or may not have been placed. <a href={reviewPage.path}>Back to your order</a>
    </Notice>
  ),
  View(visit) {
    const { lines, shopper: buyer } = cartOf(visit);
    if (lines.length === 0) return <EmptyCart />;
    const quote = quoteFor(visit);
    return (
      <Step title="Review your order" quote={quote}>
        <CartLines lines={quote.priced.lines} />
        {buyer ? (
          <ShopForm action="place" explain={(rejection) => whyNotPlaced(quote, rejection)}>
            <OrderFields quote={quote} buyer={buyer} />
            <div>
              <strong>{buyer.name}</strong>
              <PostalAddress {...buyer.shippingAddress} />
              <p>{buyer.email}</p>
              <a href={detailsPage.path}>Change details</a>
            </div>
            <p>
              <strong>The total is {formatMoney(quote.priced.total)}.</strong> {PAYMENT}
            </p>
            {quote.obstacles.length === 0 && <Submit>Place order</Submit>}
          </ShopForm>
        ) : (
          <a href={detailsPage.path}>Enter your details</a>
        )}
      </Step>
    );
  },
  actions: {
    place: action(
      checkOut,
      (form) => ({
        ...shopperFrom(form),
        lines: form.lines('lines'),
        codes: form.all('codes'),
        expectedTotal: form.text('expectedTotal'),
      }),
      (id, visit) => {
        takeOrdered(visit, get(visit.state, 'orders', id));
        return `/shop/thank-you?order=${id}`;
      },
    ),
  },
};

const thanksPage: Page = {
  path: '/shop/thank-you',
  View(visit) {
    const id = cartOf(visit).orderIds.find((each) => each === visit.query.get('order'));
    const order = find(visit.state.orders, id ?? '');
    if (!order) return <cartPage.View {...visit} />;
    return (
      <CheckoutFrame
        title={`Order #${order.number}`}
        heading={`Thank you. Your order is #${order.number}`}
        summary={<Summary of={order} />}
      >
        <p>{PAYMENT}</p>
        <CartLines lines={order.lines} />
        <div>
          <strong>We will send it to</strong>
          <PostalAddress {...order.shippingAddress} />
        </div>
        <a href="/shop">Continue shopping</a>
      </CheckoutFrame>
    );
  },
};

export const checkoutPages: Page[] = [detailsPage, reviewPage, thanksPage];
