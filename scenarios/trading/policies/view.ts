import type { Delivery, News, Order, Sales, Terms } from '../../../server/store/trading/demand/index.ts';
import { at } from '../../../server/store/trading/demand/lists.ts';
import { type Cents, sum } from '../../../server/values/money.ts';

export interface SentOrder extends Order {
  readonly sentWeek: number;
}

/** All that an agent can see at the start of a week. Products and suppliers are indexes into the terms' lists. */
export interface View {
  readonly terms: Terms;
  /** From 0, so also the number of weeks that have passed. */
  readonly week: number;
  readonly cash: Cents;
  /** With this week's deliveries. */
  readonly stock: readonly number[];
  /** Before any promotion. */
  readonly prices: readonly Cents[];
  readonly onOrder: readonly SentOrder[];
  /** From week -52 to last week, each with an entry for each product. */
  readonly sales: readonly (readonly Sales[])[];
  /** Last year's and the season's, in any order. */
  readonly deliveries: readonly Delivery[];
  /** What has come so far, last year's too. */
  readonly news: readonly News[];
}

export interface Decisions {
  /** At most one for each supplier. */
  readonly orders: readonly Order[];
  /** Only those that change. A price stays until it is changed again. */
  readonly prices: readonly { readonly product: number; readonly price: Cents }[];
  /** For this week alone. */
  readonly promotions: readonly { readonly product: number; readonly percentOff: number }[];
}

/** A policy keeps nothing between weeks, so it can take over a season at any point. */
export type Policy = (view: View) => Decisions;

export const unitsIn = (orders: readonly Order[], product: number): number =>
  sum(orders.flatMap(({ lines }) => lines.filter((line) => line.product === product).map((line) => line.quantity)));

/** Units in stock and on order. */
export const positionOf = (view: Pick<View, 'stock' | 'onOrder'>, product: number): number =>
  at(view.stock, product) + unitsIn(view.onOrder, product);
