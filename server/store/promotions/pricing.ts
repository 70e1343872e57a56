import { rows } from '../../engine/table.ts';
import { get } from '../../engine/transaction.ts';
import { type Cents, percentOf, share, sum } from '../../values/money.ts';
import { fold } from '../../values/text.ts';
import type { Product, Variant } from '../catalog/records.ts';
import { ordersOf } from '../orders/lookups.ts';
import type { State } from '../state.ts';
import { covers } from './lookups.ts';
import { CLASS_OF, DISCOUNT_CLASSES, type Promotion, statusAt } from './records.ts';

export interface Basket {
  lines: readonly { variantId: string; quantity: number }[];
  codes?: readonly string[];
  customerId?: string;
  /** By variant, the prices that were agreed earlier and take the place of today's. */
  prices?: ReadonlyMap<string, Cents>;
}

export interface PricedLine {
  variantId: string;
  quantity: number;
  unitPrice: Cents;
  /** This line's product discounts and its share of order discounts. */
  discount: Cents;
}

export interface PricedBasket {
  lines: PricedLine[];
  subtotal: Cents;
  discount: Cents;
  shipping: Cents;
  tax: Cents;
  total: Cents;
  promotionIds: string[];
}

type Line = PricedLine & { product: Product };

const remaining = (line: PricedLine): Cents => line.unitPrice * line.quantity - line.discount;

/** Something that a promotion asks of a basket. */
export type Term = 'code' | 'running' | 'products' | 'quantity' | 'subtotal' | 'customer' | 'once';

const linesOf = (state: State, basket: Basket): Line[] =>
  basket.lines.map(({ variantId, quantity }) => {
    const { price, productId } = get(state, 'variants', variantId);
    const unitPrice = basket.prices?.get(variantId) ?? price;
    return { variantId, quantity, unitPrice, discount: 0, product: get(state, 'products', productId) };
  });

/** The first of a promotion's terms that the basket does not meet, if any. */
export function unmetTerm(
  state: State,
  offer: Promotion,
  basket: Basket,
  lines: readonly Line[] = linesOf(state, basket),
): Term | undefined {
  if (offer.code && !basket.codes?.some((code) => code.toUpperCase() === offer.code)) return 'code';
  if (statusAt(offer, state.now) !== 'active') return 'running';
  const eligible = lines.filter((line) => covers(offer, line.product));
  if (eligible.length === 0) return 'products';
  if (sum(eligible.map((line) => line.quantity)) < (offer.minimumQuantity ?? 1)) return 'quantity';
  if (sum(eligible.map(remaining)) < (offer.minimumSubtotal ?? 0)) return 'subtotal';
  const customer = basket.customerId === undefined ? undefined : get(state, 'customers', basket.customerId);
  if (offer.customerTag && !customer?.tags.map(fold).includes(fold(offer.customerTag))) return 'customer';
  const hasUsedIt = (id: string): boolean => ordersOf(state, id).some((order) => order.promotionIds.includes(offer.id));
  return offer.oncePerCustomer && customer && hasUsedIt(customer.id) ? 'once' : undefined;
}

/** What one promotion takes off each eligible line, after the promotions before it. */
function discounts(offer: Promotion, lines: readonly Line[]): Cents[] {
  const off = (amount: Cents): Cents => Math.min(amount, offer.amountOff ?? percentOf(amount, offer.percentOff ?? 0));
  const offUnit = (line: Line): Cents => off(Math.floor(remaining(line) / line.quantity));
  if (offer.type === 'order') return share(off(sum(lines.map(remaining))), lines.map(remaining));
  // Rounded by the unit, so that the shelf price times the quantity is what the shopper pays.
  if (offer.type === 'products') return lines.map((line) => offUnit(line) * line.quantity);

  const [buy, bonus] = [offer.buyQuantity ?? 0, offer.getQuantity ?? 0];
  let owed = Math.floor(sum(lines.map((line) => line.quantity)) / (buy + bonus)) * bonus;
  const amounts = new Map<Line, Cents>();
  for (const line of lines.toSorted((a, b) => a.unitPrice - b.unitPrice)) {
    const units = Math.min(owed, line.quantity);
    amounts.set(line, offUnit(line) * units);
    owed -= units;
  }
  return lines.map((line) => amounts.get(line) ?? 0);
}

/** Buy X get Y follows the other product discounts, so that a unit which it makes free is not discounted as well. */
const APPLY_ORDER: readonly Promotion['type'][] = ['products', 'buy_x_get_y', 'order', 'free_shipping'];

function priceWith(state: State, basketLines: readonly Line[], offers: readonly Promotion[]): PricedBasket {
  const lines = basketLines.map((line) => ({ ...line }));
  const promotionIds: string[] = [];
  let shipping = lines.length > 0 ? state.shop.shippingRate : 0;
  const rank = (offer: Promotion): number => APPLY_ORDER.indexOf(offer.type);
  for (const offer of offers.toSorted((a, b) => rank(a) - rank(b))) {
    if (offer.type === 'free_shipping') {
      if (shipping > 0) promotionIds.push(offer.id);
      shipping = 0;
      continue;
    }
    const eligible = lines.filter((line) => covers(offer, line.product));
    const amounts = discounts(offer, eligible);
    for (const [index, line] of eligible.entries()) line.discount += amounts[index] ?? 0;
    if (sum(amounts) > 0) promotionIds.push(offer.id);
  }
  const subtotal = sum(lines.map((line) => line.unitPrice * line.quantity));
  const discount = sum(lines.map((line) => line.discount));
  const tax = percentOf(subtotal - discount, state.shop.taxPercent);
  const total = subtotal - discount + shipping + tax;
  return {
    lines: lines.map(({ product: _, ...line }) => line),
    subtotal,
    discount,
    shipping,
    tax,
    total,
    promotionIds,
  };
}

/** Rounding can make part of a stack a few cents cheaper than all of it. With more offers, only whole stacks are tried. */
const MAX_EXHAUSTIVE_OFFERS = 8;

/** Every subset but the empty one, the whole first. */
const subsetsOf = <T>(items: readonly T[]): T[][] =>
  items.reduce<T[][]>((sets, item) => sets.flatMap((set) => [[...set, item], set]), [[]]).slice(0, -1);

/**
 * Sets of promotions in which every two combine. Whether two combine depends only on their classes, so it is enough
 * to try each choice of none, one or several promotions from each class.
 */
function combinations(offers: readonly Promotion[]): Promotion[][] {
  const found: Promotion[][] = [];
  for (let mask = 1; mask < 2 ** DISCOUNT_CLASSES.length; mask++) {
    const present = DISCOUNT_CLASSES.filter((_, bit) => mask & (1 << bit));
    let sets: Promotion[][] = [[]];
    for (const own of present) {
      const fitting = offers.filter(
        (offer) =>
          CLASS_OF[offer.type] === own && present.every((other) => other === own || offer.combinesWith.includes(other)),
      );
      const together = fitting.filter((offer) => offer.combinesWith.includes(own));
      const choices = fitting.filter((offer) => !together.includes(offer)).map((offer) => [offer]);
      if (offers.length <= MAX_EXHAUSTIVE_OFFERS) choices.push(...subsetsOf(together));
      else if (together.length > 0) choices.push(together);
      sets = sets.flatMap((set) => choices.map((choice) => [...set, ...choice]));
    }
    found.push(...sets);
  }
  return found;
}

/** Product discounts apply first, then order, then shipping. Where promotions clash, the shopper gets the lowest total. */
export function priceBasket(
  state: State,
  basket: Basket,
  among: readonly Promotion[] = rows(state.promotions),
): PricedBasket {
  const lines = linesOf(state, basket);
  const offers = among.filter((offer) => !unmetTerm(state, offer, basket, lines));
  return combinations(offers)
    .map((set) => priceWith(state, lines, set))
    .reduce((best, each) => (each.total < best.total ? each : best), priceWith(state, lines, []));
}

/** What the shop shows for one unit now: the price after automatic product discounts, and the price to strike through. */
export function shelfPrice(state: State, variant: Variant): { price: Cents; was: Cents | null } {
  const offers = rows(state.promotions).filter((offer) => offer.type === 'products');
  const { discount } = priceBasket(state, { lines: [{ variantId: variant.id, quantity: 1 }] }, offers);
  return { price: variant.price - discount, was: variant.compareAt ?? (discount > 0 ? variant.price : null) };
}
