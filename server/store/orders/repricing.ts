import { rows } from '../../engine/table.ts';
import { promotionsWithCode } from '../promotions/lookups.ts';
import { type Basket, type PricedBasket, priceBasket } from '../promotions/pricing.ts';
import { type Promotion, statusAt } from '../promotions/records.ts';
import type { State } from '../state.ts';
import type { Order } from './records.ts';

/** An order that has a promotion has met all of its conditions for good, but those on the goods. */
const EARNED = { code: null, customerTag: null, usageLimit: null, oncePerCustomer: false, endsAt: null };

function offersOpenTo(state: State, order: Order, codes: readonly string[]): Promotion[] {
  const typed = codes.flatMap((code) => promotionsWithCode(state, code));
  return rows(state.promotions).flatMap((offer) => {
    if (order.promotionIds.includes(offer.id)) return { ...offer, ...EARNED, startsAt: order.createdAt };
    if (offer.code) return typed.includes(offer) ? offer : [];
    const wasRunning = offer.createdAt <= order.createdAt && statusAt(offer, order.createdAt) === 'active';
    return wasRunning ? { ...offer, endsAt: null } : [];
  });
}

/** The order's basket with other lines. What it already had keeps its price. */
export const basketOf = (order: Order, lines: Basket['lines'], codes: readonly string[]): Basket => ({
  customerId: order.customerId,
  lines,
  codes,
  prices: new Map(order.lines.map((line) => [line.variantId, line.unitPrice])),
});

/** Prices that basket with the order's own promotions, the automatic ones of its day, and the basket's codes. */
export const reprice = (state: State, order: Order, basket: Basket): PricedBasket =>
  priceBasket(state, basket, offersOpenTo(state, order, basket.codes ?? []));
