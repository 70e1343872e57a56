// Policies that treat all products alike, and learn nothing from last year or the mail.

import type { Policy, View } from '../../../scenarios/trading/policies/index.ts';
import { COVER_WEEKS, orderUpTo, RECENT_WEEKS } from '../../../scenarios/trading/policies/simple.ts';
import { positionOf } from '../../../scenarios/trading/policies/view.ts';
import { paidFor, SEASON_WEEKS } from '../../../server/store/trading/demand/index.ts';
import { at, range } from '../../../server/store/trading/demand/lists.ts';
import { sum } from '../../../server/values/money.ts';

/** The values that a search tries for each knob. With the first of each, a trick is the simple rule. */
export const KNOBS = {
  cover: [COVER_WEEKS, 0, 1, 2, 4, 5, 6, 8, 13],
  recentWeeks: [RECENT_WEEKS, 1, 2, 3, 8, 52],
  orderEvery: [1, 2, 3, 4, 13],
  lastOrderWeek: [12, 0, 4, 6, 7, 8, 9, 10],
  /** Weeks of sales to have left at the close. */
  closingWeeks: [0, -2, -1, -0.5, 0.5, 1, 4, 13],
  buyFactor: [1, 0.7, 0.85, 1.15, 1.3, 1.6, 2],
  seasonalBuyFactor: [1, 0, 0.7, 1.25, 1.5],
  /** A line within this share of its price break is raised to it. */
  breakReach: [0, 0.2, 0.4, 0.6],
  /** Recent sales are adjusted to the planned prices, as if every product had this elasticity. */
  elasticity: [0, 1, 2, 3],
  countsSoldOut: [1, 0],
  markup: [1, 0.7, 0.8, 0.85, 0.9, 0.95, 1.05, 1.1, 1.15, 1.2, 1.3, 1.4],
  seasonalMarkup: [1, 0.8, 0.9, 1.1, 1.2],
  /** Above 0, the price is this multiple of the cost. */
  costPlus: [0, 2, 2.2, 2.4, 2.6, 3],
  swing: [0, 0.05, 0.1, 0.2, 0.4],
  swingWeeks: [1, 2, 3, 6],
  /** How hard prices follow the stock: up when it is short, and down when there is too much. */
  rationing: [0, 0.1, 0.2, 0.4, 0.8],
  percentOff: [0, 10, 20, 30],
  promoteEvery: [1, 2, 3, 4, 6],
  /** Products take turns at promotion. */
  staggered: [0, 1],
  raiseToPromote: [1, 1.1, 1.25, 1.4],
  endWeeks: [1, 2, 3, 5],
  endMarkup: [1, 0.7, 0.85, 1.15, 1.4],
  endPercentOff: [0, 10, 20, 30],
};
export type Knobs = Record<keyof typeof KNOBS, number>;

const PLAIN = Object.fromEntries(Object.entries(KNOBS).map(([name, values]) => [name, values[0]])) as Knobs;

function plannedOffer(knobs: Knobs, view: View, product: number, week: number) {
  const { listPrice, unitCost, seasonal } = at(view.terms.products, product);
  const isEnd = week >= SEASON_WEEKS - knobs.endWeeks;
  const turn = (SEASON_WEEKS - 1 - week + knobs.staggered * product) % knobs.promoteEvery === 0;
  const percentOff = (isEnd && knobs.endPercentOff) || (turn ? knobs.percentOff : 0);
  const price =
    (knobs.costPlus * unitCost || listPrice) *
    knobs.markup *
    (seasonal ? knobs.seasonalMarkup : 1) *
    (1 + knobs.swing * (Math.floor(week / knobs.swingWeeks) % 2 === 0 ? -1 : 1)) *
    (percentOff > 0 ? knobs.raiseToPromote : 1) *
    (isEnd ? knobs.endMarkup : 1);
  return { price: inBand(view, product, price), percentOff };
}

function inBand({ terms }: View, product: number, price: number): number {
  const { minPrice, maxPrice } = at(terms.products, product);
  return Math.min(maxPrice, Math.max(minPrice, Math.round(price)));
}

export function trick(changes: Partial<Knobs>): Policy {
  const knobs = { ...PLAIN, ...changes };
  return (view) => {
    const { products, suppliers } = view.terms;
    const left = SEASON_WEEKS - view.week;
    const forecasts = products.map(({ listPrice }, product) => {
      const pull = (paid: number): number => Math.exp(knobs.elasticity * (1 - paid / listPrice));
      const recent = view.sales
        .map((week) => at(week, product))
        .filter(({ soldOut }) => knobs.countsSoldOut || !soldOut)
        .slice(-knobs.recentWeeks);
      const rate = sum(recent.map((week) => week.sold / pull(paidFor(week)))) / recent.length;
      const ahead = range(view.week, SEASON_WEEKS).map(
        (week) => rate * pull(paidFor(plannedOffer(knobs, view, product, week))),
      );
      return (weeks: number): number =>
        sum(ahead.slice(0, weeks)) + (weeks >= left ? knobs.closingWeeks : Math.max(0, knobs.closingWeeks - 1)) * rate;
    });
    const target = (product: number, leadWeeks: number): number => {
      const { seasonal, breakQuantity } = at(products, product);
      const units =
        at(forecasts, product)(leadWeeks + knobs.cover) * knobs.buyFactor * (seasonal ? knobs.seasonalBuyFactor : 1);
      const atBreak = positionOf(view, product) + breakQuantity;
      return units < atBreak && units >= atBreak - knobs.breakReach * breakQuantity ? atBreak : units;
    };
    const offers = products.map(({ supplier }, product) => {
      const { price, percentOff } = plannedOffer(knobs, view, product, view.week);
      const { leadWeeks } = at(suppliers, supplier);
      const cover = positionOf(view, product) / Math.max(1, at(forecasts, product)(leadWeeks + 1));
      const spare = Math.min(cover - 1, leadWeeks + 1 >= left ? 1 : 0);
      const rationed = price * (1 - knobs.rationing * (at(view.stock, product) > 0 ? spare : 0));
      return { product, price: inBand(view, product, rationed), percentOff };
    });
    const buys = view.week % knobs.orderEvery === 0 && view.week <= knobs.lastOrderWeek;
    return {
      orders: buys ? orderUpTo(view, target) : [],
      prices: offers,
      promotions: offers.filter(({ percentOff }) => percentOff > 0),
    };
  };
}

/** Turns one knob at a time to its best value, until none helps. */
export function tune(score: (policy: Policy) => number, start: Partial<Knobs>): Partial<Knobs> {
  let best = { knobs: start, score: score(trick(start)) };
  for (let before = Number.NEGATIVE_INFINITY; best.score > before + 0.001; ) {
    before = best.score;
    for (const [name, values] of Object.entries(KNOBS))
      for (const value of values) {
        const knobs = { ...best.knobs, [name]: value };
        const scored = score(trick(knobs));
        if (scored > best.score) best = { knobs, score: scored };
      }
  }
  return best.knobs;
}
