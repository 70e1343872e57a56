import type { Random } from '../../../values/random.ts';
import { deal, noiseFactor } from './draws.ts';
import { at, range } from './lists.ts';
import { baseDemand, FRESH_MEMORY, type Market, type Memory, shop } from './shoppers.ts';
import { type Offer, type ProductTerms, type Terms, YEAR_WEEKS } from './terms.ts';

/** One product's week, as the admin shows it. */
export interface Sales extends Offer {
  readonly sold: number;
  /** None was left at the week's end. */
  readonly soldOut: boolean;
}

/** An order that has arrived. */
export interface Delivery {
  readonly supplier: number;
  readonly sentWeek: number;
  readonly lateWeeks: number;
}

/** Shares of the list price that last year's buyer tried, far enough apart to show on a chart. */
const TRIED_PRICES = [0.8, 0.9, 1, 1.15, 1.25];
/** The year ends at the list price, so that shoppers remember it and recent sales are a fair guide. */
const QUIET_WEEKS = 6;
const PROMOTIONS = 5;
const STOCK_OUT_CHANCE = 0.04;

/** A share of the list price, with the list price's cents where the price is high enough to spare them. */
export function priceNear({ listPrice }: Pick<ProductTerms, 'listPrice'>, ratio: number): number {
  const step = listPrice >= 2000 ? 100 : listPrice >= 200 ? 10 : 1;
  return listPrice + Math.round((listPrice * (ratio - 1)) / step) * step;
}

function drawOffers(random: Random, product: ProductTerms): Offer[] {
  const busy = YEAR_WEEKS - QUIET_WEEKS;
  const prices = deal(random, TRIED_PRICES, busy / 3).flatMap((ratio) =>
    range(0, random.int(4, 5)).map(() => priceNear(product, ratio)),
  );
  const gap = Math.floor(busy / PROMOTIONS);
  const promoted = range(0, PROMOTIONS).map((index) => index * gap + random.int(1, gap - 2));
  return range(0, YEAR_WEEKS).map((week) => ({
    price: week < busy ? at(prices, week) : product.listPrice,
    percentOff: promoted.includes(week) ? random.pick([20, 30]) : 0,
  }));
}

/** Last year by week and then by product, and what shoppers remember at its end. */
export function drawSales(
  random: Random,
  terms: Terms,
  market: Market,
): { sales: Sales[][]; memory: readonly Memory[] } {
  const plans = terms.products.map((product) => drawOffers(random, product));
  let memory: readonly Memory[] = terms.products.map(() => FRESH_MEMORY);
  const sales = range(-YEAR_WEEKS, 0).map((week) => {
    const offers = plans.map((plan) => at(plan, week + YEAR_WEEKS));
    const stock = offers.map((_, product) =>
      week < -QUIET_WEEKS && random.chance(STOCK_OUT_CHANCE)
        ? Math.floor(baseDemand(market, product, week) * 0.4 * random.next())
        : Number.MAX_SAFE_INTEGER,
    );
    const luck = market.tastes.map(({ noise }) => noiseFactor(random, noise));
    const shopping = shop(terms, market, { week, offers, stock, memory }, luck);
    memory = shopping.memory;
    return offers.map(({ price, percentOff }, product) => {
      const sold = at(shopping.sold, product);
      return { price, percentOff, sold, soldOut: sold === at(stock, product) };
    });
  });
  return { sales, memory };
}

/** An order to each supplier every third week of last year. */
export const drawDeliveries = (random: Random, market: Market): Delivery[] =>
  range(0, 16).flatMap((index) =>
    market.lateChances.map((chance, supplier) => ({
      supplier,
      sentWeek: -YEAR_WEEKS + 3 * index,
      lateWeeks: Number(random.chance(chance)),
    })),
  );
