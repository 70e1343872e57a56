import type { FC } from 'hono/jsx';
import { invalid } from '../../server/engine/refusal.ts';
import { labelOf } from '../../server/store/labels.ts';
import { problemWithCode } from '../../server/store/orders/placing.ts';
import { MAX_CODES } from '../../server/store/orders/records.ts';
import { promotionsWithCode } from '../../server/store/promotions/lookups.ts';
import type { PricedLine } from '../../server/store/promotions/pricing.ts';
import { statusAt } from '../../server/store/promotions/records.ts';
import { unique } from '../../server/values/text.ts';
import { LinkButton } from '../ui/content.tsx';
import { TextField } from '../ui/fields.tsx';
import { Form, Submit } from '../ui/form.tsx';
import { Icon } from '../ui/icon.tsx';
import type { Page, PlainAction } from '../web/page.ts';
import type { PostedForm } from '../web/posted-form.ts';
import { useVisit } from '../web/visit.ts';
import { cartOf, quoteFor, setLines } from './cart.ts';
import { Notice } from './frame.tsx';
import { CartLines, CheckoutFrame, Summary, Warnings } from './summary.tsx';

const PATH = '/shop/cart';

function quantityIn(form: PostedForm, name: string, least: number): number {
  const quantity = form.integer(name);
  if (form.mistakes[name] || quantity < least) throw invalid({ [name]: `Enter a whole number, ${least} or more.` });
  return quantity;
}

export const AddToCart: FC<{ variantId: string }> = ({ variantId }) => (
  <Form action="add">
    <input type="hidden" name="variantId" value={variantId} />
    <div class="inline-form add-to-cart">
      <TextField name="quantity" label="Quantity" value={1} />
      <Submit>Add to cart</Submit>
    </div>
  </Form>
);

export const addToCart: PlainAction = (form, visit) => {
  setLines(visit, [
    ...cartOf(visit).lines,
    { variantId: form.text('variantId'), quantity: quantityIn(form, 'quantity', 1) },
  ]);
  return PATH;
};

export const EmptyCart: FC = () => (
  <Notice title="Your cart" heading="Your cart is empty">
    <a href="/shop">Browse the shop</a>
  </Notice>
);

// Update comes first, so that Enter in a quantity never removes a line.
const LineControls: FC<PricedLine> = ({ variantId, quantity }) => {
  const name = labelOf(useVisit().state, variantId);
  return (
    <div class="inline-form">
      <TextField name={`${variantId}.quantity`} label={`Quantity: ${name}`} hideLabel value={quantity} />
      <button type="submit" class="button plain" aria-label={`Update ${name}`}>
        Update
      </button>
      <button type="submit" class="button plain" name="remove" value={variantId} aria-label={`Remove ${name}`}>
        Remove
      </button>
    </div>
  );
};

const Codes: FC<{ codes: readonly string[] }> = ({ codes }) => (
  <Form action="code">
    <div class="inline-form">
      <TextField name="code" label="Discount code" />
      <button type="submit" class="button">
        Apply
      </button>
    </div>
    {codes.length > 0 && (
      <div class="codes">
        {codes.map((code) => (
          <button type="submit" class="button" name="remove" value={code} aria-label={`Remove code ${code}`}>
            {code}
            <Icon name="x" />
          </button>
        ))}
      </div>
    )}
  </Form>
);

export const cartPage: Page = {
  path: PATH,
  View(visit) {
    const { lines, codes } = cartOf(visit);
    if (lines.length === 0) return <EmptyCart />;
    const quote = quoteFor(visit);
    const summary = (
      <Summary of={quote.priced}>
        <Codes codes={codes} />
        {quote.obstacles.length === 0 && (
          <LinkButton href="/shop/checkout" look="primary">
            Check out
          </LinkButton>
        )}
      </Summary>
    );
    return (
      <CheckoutFrame title="Your cart" summary={summary}>
        <Warnings quote={quote} />
        <Form action="update">
          <CartLines lines={quote.priced.lines} controls={(line) => <LineControls {...line} />} />
        </Form>
        <a href="/shop">Continue shopping</a>
      </CheckoutFrame>
    );
  },
  actions: {
    update(form, visit) {
      const kept = cartOf(visit).lines.filter(({ variantId }) => variantId !== form.text('remove'));
      const lines = kept.map(({ variantId, quantity }) => {
        const name = `${variantId}.quantity`;
        return { variantId, quantity: form.has(name) ? quantityIn(form, name, 0) : quantity };
      });
      setLines(visit, lines);
      return PATH;
    },
    code(form, visit) {
      const { state } = visit;
      const cart = cartOf(visit);
      if (form.has('remove')) {
        cart.codes = cart.codes.filter((code) => code !== form.text('remove'));
        return PATH;
      }
      const code = form.text('code').trim().toUpperCase();
      if (!code) throw invalid({ code: 'Enter a code.' });
      // A running code stays in the cart even if it does not apply yet: the cart or the shopper may still come to qualify.
      const isRunning = promotionsWithCode(state, code).some((offer) => statusAt(offer, state.now) === 'active');
      const problem = !isRunning && problemWithCode(state, cart, code.slice(0, 41));
      if (problem) throw invalid({ code: problem });
      const codes = unique([...cart.codes, code]);
      if (codes.length > MAX_CODES) throw invalid({ code: `Use at most ${MAX_CODES} codes.` });
      cart.codes = codes;
      return PATH;
    },
  },
};
