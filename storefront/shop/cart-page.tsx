import type { FC } from 'hono/jsx';
import { invalid } from '../../server/engine/refusal.ts';
import { labelOf } from '../../server/store/labels.ts';
import { problemWithCode } from '../../server/store/orders/placing.ts';
import { MAX_CODES } from '../../server/store/orders/records.ts';
import { promotionsWithCode } from '../../server/store/promotions/lookups.ts';
import type { PricedLine } from '../../server/store/promotions/pricing.ts';
import { statusAt } from '../../server/store/promotions/records.ts';
import { unique } from '../../server/values/text.ts';
import { TextField } from '../ui/fields.tsx';
import { Icon } from '../ui/icon.tsx';
import type { Page } from '../web/page.ts';
import type { PostedForm } from '../web/posted-form.ts';
import { useVisit, type Visit } from '../web/visit.ts';
import { type Cart, cartOf, quantityIn, quoteFor, setLines } from './cart.ts';
import { Notice } from './frame.tsx';
import { CartLines, CheckoutFrame, Summary, Warnings } from './summary.tsx';

// The whole cart is one form, so that whichever button is pressed, all that was typed is kept.

const PATH = '/shop/cart';

export const EmptyCart: FC = () => (
  <Notice title="Your cart" heading="Your cart is empty">
    {useVisit().rejection && <span role="alert">That did not work, as your cart has changed since. </span>}
    <a href="/shop">Browse the shop</a>
  </Notice>
);

// Update comes first, so that Enter in a quantity never removes a line.
const LineControls: FC<PricedLine> = ({ variantId, quantity }) => {
  const { state, rejection } = useVisit();
  const name = labelOf(state, variantId);
  const shown = `${variantId}.shown`;
  return (
    <div class="inline-form">
      <input type="hidden" name={shown} value={rejection?.form.text(shown) || quantity} />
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
  <>
    <div class="inline-form">
      <TextField name="code" label="Discount code" />
      <button type="submit" class="button">
        Apply
      </button>
    </div>
    {codes.length > 0 && (
      <div class="codes">
        {codes.map((code) => (
          <button type="submit" class="button" name="removeCode" value={code} aria-label={`Remove code ${code}`}>
            {code}
            <Icon name="x" />
          </button>
        ))}
      </div>
    )}
  </>
);

/** Only a quantity that the shopper changed counts, so that a page which has gone stale undoes nothing from another tab. */
const linesFrom = (form: PostedForm, { lines }: Cart): Cart['lines'] =>
  lines
    .filter(({ variantId }) => variantId !== form.text('remove'))
    .map(({ variantId, quantity }) => {
      const name = `${variantId}.quantity`;
      const isChanged = form.text(name) !== form.text(`${variantId}.shown`);
      return { variantId, quantity: isChanged ? quantityIn(form, name, 0) : quantity };
    });

function codesFrom(form: PostedForm, cart: Cart, { state }: Visit): string[] {
  const kept = cart.codes.filter((code) => code !== form.text('removeCode'));
  const code = form.text('code').trim().toUpperCase();
  if (!code) return kept;
  // A running code stays in the cart even if it does not apply yet: the cart or the shopper may still come to qualify.
  const isRunning = promotionsWithCode(state, code).some((offer) => statusAt(offer, state.now) === 'active');
  const problem = !isRunning && problemWithCode(state, cart, code.slice(0, 41));
  if (problem) throw invalid({ code: problem });
  const codes = unique([...kept, code]);
  if (codes.length > MAX_CODES) throw invalid({ code: `Use at most ${MAX_CODES} codes.` });
  return codes;
}

const NEXT_PAGES = new Map([
  ['checkout', '/shop/checkout'],
  ['shop', '/shop'],
]);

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
          <button type="submit" class="button primary" name="next" value="checkout">
            Check out
          </button>
        )}
      </Summary>
    );
    return (
      <CheckoutFrame title="Your cart" summary={summary} action="update">
        <Warnings quote={quote} />
        <CartLines lines={quote.priced.lines} controls={(line) => <LineControls {...line} />} />
        <div>
          <button type="submit" class="button plain" name="next" value="shop">
            Continue shopping
          </button>
        </div>
      </CheckoutFrame>
    );
  },
  actions: {
    update(form, visit) {
      const cart = cartOf(visit);
      const codes = codesFrom(form, cart, visit);
      setLines(visit, linesFrom(form, cart));
      cart.codes = codes;
      return NEXT_PAGES.get(form.text('next')) ?? PATH;
    },
  },
};
