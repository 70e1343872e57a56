import type { z } from 'zod';
import { invalid } from '../../server/engine/refusal.ts';
import { find } from '../../server/engine/table.ts';
import type { Episode } from '../../server/episodes/episodes.ts';
import { customersWithEmail } from '../../server/store/customers/lookups.ts';
import { availableOf } from '../../server/store/inventory/lookups.ts';
import { labelOf } from '../../server/store/labels.ts';
import type { shopper } from '../../server/store/orders/commands.ts';
import { isOnSale, mergeLines, problemWithCode } from '../../server/store/orders/placing.ts';
import { MAX_LINE_QUANTITY, MAX_LINES } from '../../server/store/orders/records.ts';
import { type Basket, type PricedBasket, priceBasket } from '../../server/store/promotions/pricing.ts';
import type { State } from '../../server/store/state.ts';
import type { PostedForm } from '../web/posted-form.ts';
import type { Visit } from '../web/visit.ts';
import { explainUnusedOffers } from './offers.ts';

export interface Cart {
  lines: Basket['lines'];
  codes: string[];
  shopper?: z.output<typeof shopper>;
  /** The orders placed so far, oldest first. */
  orderIds: string[];
  /** The form that made the last change to the lines, if that was an addition. */
  lastAddition?: string;
}

// A cart is no part of the store's state, so filling one is never graded. It lives and ends with its episode.
const carts = new WeakMap<Episode, Cart>();

export function cartOf({ episode, state }: Visit): Cart {
  const cart = carts.get(episode) ?? { lines: [], codes: [], orderIds: [] };
  carts.set(episode, cart);
  cart.lines = cart.lines.filter(({ variantId }) => find(state.variants, variantId));
  return cart;
}

/** Gives a fork a cart of its own, with what its parent's holds. */
export function copyCart(parent: Episode, fork: Episode): void {
  const cart = carts.get(parent);
  if (cart) carts.set(fork, structuredClone(cart));
}

/** Why a line cannot be bought as it stands, if so. */
function problemWithLine(state: State, { variantId, quantity }: Basket['lines'][number]): string | undefined {
  const variant = find(state.variants, variantId);
  if (!variant || !isOnSale(state, variantId)) return `${labelOf(state, variantId)} is no longer on sale.`;
  const name = labelOf(state, variantId);
  const available = availableOf(state, variant) ?? Number.POSITIVE_INFINITY;
  if (quantity > available) return available === 0 ? `${name} is sold out.` : `We have only ${available} of ${name}.`;
  return quantity > MAX_LINE_QUANTITY ? `You can order at most ${MAX_LINE_QUANTITY} of ${name}.` : undefined;
}

export function quantityIn(form: PostedForm, name: string, least: number): number {
  const quantity = form.integer(name);
  if (form.mistakes[name] || quantity < least)
    throw invalid({ [name]: `Enter a whole number, ${least} or more, as the quantity.` });
  return quantity;
}

/** Replaces the cart's lines. Only what was raised is checked, so a cart that has gone stale can always be mended. */
export function setLines(visit: Visit, wanted: Basket['lines']): void {
  const cart = cartOf(visit);
  const lines = mergeLines(wanted).filter(({ quantity }) => quantity > 0);
  if (lines.length > MAX_LINES) throw invalid({ '': `A cart holds at most ${MAX_LINES} different items.` });
  for (const line of lines) {
    const before = cart.lines.find(({ variantId }) => variantId === line.variantId)?.quantity ?? 0;
    const problem = line.quantity > before && problemWithLine(visit.state, line);
    if (problem) throw invalid({ '': problem });
  }
  cart.lines = lines;
  cart.lastAddition = undefined;
}

/** Takes an order's lines out of the cart. What was added since its review, as in another tab, stays. */
export function takeOrdered(visit: Visit, order: { id: string; lines: Basket['lines'] }): void {
  const cart = cartOf(visit);
  if (cart.orderIds.includes(order.id)) return;
  const ordered = order.lines.map(({ variantId, quantity }) => ({ variantId, quantity: -quantity }));
  setLines(visit, [...cart.lines, ...ordered]);
  cart.codes = [];
  cart.orderIds.push(order.id);
}

export interface Quote {
  priced: PricedBasket;
  /** The cart's codes that apply. */
  codes: string[];
  /** Why the other codes, and the offers that were passed over, take nothing off. */
  notices: string[];
  /** What stands in the way of ordering. */
  obstacles: string[];
}

/** The cart as `orders.checkout` would price it now. Offers for certain customers show once the shopper's email is known. */
export function quoteFor(visit: Visit): Quote {
  const { state } = visit;
  const { lines, codes, shopper } = cartOf(visit);
  const basket = { lines, codes, customerId: shopper && customersWithEmail(state, shopper.email)[0]?.id };
  const priced = priceBasket(state, basket);
  return {
    priced,
    codes: codes.filter((code) => !problemWithCode(state, basket, code)),
    notices: explainUnusedOffers(state, basket, priced.promotionIds),
    obstacles: lines.flatMap((line) => problemWithLine(state, line) ?? []),
  };
}
