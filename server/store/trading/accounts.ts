// Cash and profit, from the orders, payments, purchase orders and stock levels.

import { rows } from '../../engine/table.ts';
import { groupBy } from '../../values/groups.ts';
import { type Cents, sum } from '../../values/money.ts';
import { totalOf } from '../purchasing/records.ts';
import type { State } from '../state.ts';
import { comingWeek, isOver, seasonIn, weekAt, weeksUntil } from './calendar.ts';
import type { WeekBooks } from './demand/books.ts';
import { SEASON_WEEKS, type Terms, valueAtClose, valueAtCost } from './demand/index.ts';
import { at, range } from './demand/lists.ts';
import { incomingIn, type Purchase, placeOf, purchasesIn, stockIn } from './lookups.ts';

export interface WeekAccounts extends Omit<WeekBooks, 'lostSales'> {
  readonly sales: Cents;
}

export const paidOn = (terms: Terms, { record, supplier }: Purchase): Cents =>
  totalOf(record) + at(terms.suppliers, supplier).freight;

export function cashIn(state: State): Cents {
  const { terms } = seasonIn(state);
  const takings = sum(rows(state.payments).map(({ amount }) => amount));
  const purchases = sum(purchasesIn(state).map((each) => paidOn(terms, each)));
  return terms.openingCash + takings - purchases - sum(rows(state.salesWeeks).map(({ holding }) => holding));
}

/** The units of each product that are in stock or on order. */
export function ownedIn(state: State): number[] {
  const incoming = incomingIn(state);
  return stockIn(state).map((units, product) => units + at(incoming, product));
}

/** An entry for each week so far, with the one under way. */
export function accountsIn(state: State): WeekAccounts[] {
  const { terms } = seasonIn(state);
  const atCost = ({ lines }: { lines: readonly { variantId: string; quantity: number }[] }): Cents =>
    sum(
      lines.map(
        ({ variantId, quantity }) => quantity * at(terms.products, placeOf(terms.products, variantId)).unitCost,
      ),
    );
  const ordersBy = groupBy(rows(state.orders), ({ createdAt }) => weekAt(state, createdAt));
  const purchasesBy = groupBy(purchasesIn(state), ({ record }) => Math.floor(weeksUntil(state, record.sentOn ?? '')));
  const left = isOver(state) && ownedIn(state);
  return range(0, Math.min(comingWeek(state) + 1, SEASON_WEEKS)).map((week) => {
    const orders = ordersBy.get(week) ?? [];
    const sales = sum(orders.map(({ total }) => total));
    return {
      sales,
      margin: sales - sum(orders.map(atCost)),
      holding: rows(state.salesWeeks).find((each) => each.week === week)?.holding ?? 0,
      freight: sum(purchasesBy.get(week)?.map((each) => paidOn(terms, each) - atCost(each.record)) ?? []),
      leftover: left && week === SEASON_WEEKS - 1 ? valueAtCost(terms, left) - valueAtClose(terms, left) : 0,
    };
  });
}
