import { type Order, orderCost, orderProblem, SEASON_WEEKS } from '../../../server/store/trading/demand/index.ts';
import { at } from '../../../server/store/trading/demand/lists.ts';
import { sum } from '../../../server/values/money.ts';
import { type Policy, positionOf, type View } from './view.ts';

export const RECENT_WEEKS = 4;
/** Beyond the supplier's lead time. */
export const COVER_WEEKS = 3;

export const idle: Policy = () => ({ orders: [], prices: [], promotions: [] });

export const recentSales = (view: View, product: number, weeks = RECENT_WEEKS): number =>
  sum(view.sales.slice(-weeks).map((week) => at(week, product).sold)) / weeks;

/** Orders that bring each product up to a target, to the nearest case. One that the terms or the cash forbid is left out. */
export function orderUpTo(view: View, target: (product: number, leadWeeks: number) => number): Order[] {
  const { terms } = view;
  let { cash } = view;
  return terms.suppliers.flatMap(({ leadWeeks }, supplier) => {
    if (view.week + leadWeeks >= SEASON_WEEKS) return [];
    const lines = terms.products.flatMap(({ supplier: seller, casePack }, product) => {
      if (seller !== supplier) return [];
      const cases = Math.round((target(product, leadWeeks) - positionOf(view, product)) / casePack);
      return cases > 0 ? [{ product, quantity: cases * casePack }] : [];
    });
    const order = { supplier, lines };
    if (lines.length === 0 || orderProblem(terms, order, cash)) return [];
    cash -= orderCost(terms, order);
    return [order];
  });
}

/** Keeps some weeks of recent sales in stock and on order, but not more weeks than are left. It leaves prices alone. */
export const simple: Policy = (view) => ({
  orders: orderUpTo(
    view,
    (product, leadWeeks) => recentSales(view, product) * Math.min(leadWeeks + COVER_WEEKS, SEASON_WEEKS - view.week),
  ),
  prices: [],
  promotions: [],
});
