// What shoppers are offered in a week.

import { rows } from '../../engine/table.ts';
import { get } from '../../engine/transaction.ts';
import type { Instant } from '../../values/time.ts';
import { covers } from '../promotions/lookups.ts';
import { type Promotion, statusAt } from '../promotions/records.ts';
import type { State } from '../state.ts';
import { seasonIn } from './calendar.ts';
import type { Offer, Terms } from './demand/index.ts';

export const runningAt = (state: State, at: Instant): Promotion[] =>
  rows(state.promotions).filter((offer) => statusAt(offer, at) === 'active');

/** How a promotion differs from the one kind that a season allows, if it does. */
export function flawIn({ maxPercentOff }: Terms, offer: Promotion): string | undefined {
  const { type, code, percentOff, minimumSubtotal, minimumQuantity, customerTag, usageLimit, oncePerCustomer } = offer;
  if (type !== 'products' || percentOff === null) return 'was not a percentage off products';
  if (code !== null) return 'needed a code';
  if (percentOff > maxPercentOff) return `gave more than ${maxPercentOff}% off`;
  if (minimumSubtotal || (minimumQuantity ?? 1) > 1) return 'had a minimum';
  return customerTag || usageLimit || oncePerCustomer ? 'was not open to every shopper without limit' : undefined;
}

/**
 * For each product, the allowed promotions that cover it then. Shoppers are drawn by the largest alone, and the checkout
 * gives at least that. So no other promotion can do more than give money away.
 */
export function promotionsAt(state: State, at: Instant): Promotion[][] {
  const { terms } = seasonIn(state);
  const allowed = runningAt(state, at).filter((offer) => !flawIn(terms, offer));
  return terms.products.map(({ id }) => {
    const product = get(state, 'products', get(state, 'variants', id).productId);
    return allowed.filter((offer) => covers(offer, product));
  });
}

export const largestOf = (offers: readonly Promotion[] = []): number =>
  Math.max(0, ...offers.map(({ percentOff }) => percentOff ?? 0));

/** Today's prices, with the promotions that will run at that moment. */
export function offersAt(state: State, at: Instant): Offer[] {
  const promotions = promotionsAt(state, at);
  return seasonIn(state).terms.products.map(({ id }, product) => ({
    price: get(state, 'variants', id).price,
    percentOff: largestOf(promotions[product]),
  }));
}
