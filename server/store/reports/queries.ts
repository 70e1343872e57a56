import { z } from 'zod';
import { defineQuery } from '../../engine/query.ts';
import { rows } from '../../engine/table.ts';
import { get } from '../../engine/transaction.ts';
import { groupBy } from '../../values/groups.ts';
import { type Cents, moneyTotal } from '../../values/money.ts';
import { compareText } from '../../values/text.ts';
import { addDays, fromLocal, mondayOf, toLocal } from '../../values/time.ts';
import type { Product } from '../catalog/records.ts';
import { labelOf } from '../labels.ts';
import type { Order } from '../orders/records.ts';
import type { State } from '../state.ts';
import { todayIn } from '../state.ts';

export const PERIODS = [12, 8, 4, 2, 1] as const;
export const GROUPINGS = ['week', 'day', 'collection', 'vendor', 'product'] as const;
export type Grouping = (typeof GROUPINGS)[number];

const WEEKS_HELP = 'Use a whole number from 1 to 12.';

export const salesFilter = z.strictObject({
  weeks: z.coerce
    .number(WEEKS_HELP)
    .int(WEEKS_HELP)
    .min(1, WEEKS_HELP)
    .max(12, WEEKS_HELP)
    .default(12)
    .describe('How many whole weeks, Monday to Sunday, up to last Sunday'),
  by: z.enum(GROUPINGS).default('week'),
  collectionId: z.string().optional(),
  locationId: z.string().optional().describe('Where the orders ship from'),
});
export type SalesFilter = z.output<typeof salesFilter>;

const figures = {
  sales: moneyTotal.describe('After discounts, before tax, shipping and refunds'),
  units: z.int(),
  orders: z.int(),
};

const salesReport = z.object({
  from: z.string(),
  through: z.string(),
  total: z.object(figures),
  groups: z
    .array(z.object({ label: z.string().describe('A name, or the first day'), ...figures }))
    .describe('Days and weeks in order, and others by sales. A product counts in each of its collections'),
});
export type SalesReport = z.output<typeof salesReport>;

export const isByTime = (by: Grouping): boolean => by === 'week' || by === 'day';

/** The orders that count as sales on each of the last days of the store's calendar, up to and including today. */
export function ordersByDay(state: State, count: number): { date: string; orders: Order[] }[] {
  const { timeZone } = state.shop;
  const first = addDays(todayIn(state), 1 - count);
  const start = fromLocal(first, '00:00', timeZone);
  const counted = rows(state.orders).filter(({ status, createdAt }) => status !== 'cancelled' && createdAt >= start);
  const byDate = groupBy(counted, ({ createdAt }) => toLocal(createdAt, timeZone).date);
  const dates = Array.from({ length: count }, (_, index) => addDays(first, index));
  return dates.map((date) => ({ date, orders: byDate.get(date) ?? [] }));
}

class Tally {
  sales: Cents = 0;
  units = 0;
  readonly #orderIds = new Set<string>();

  add(orderId: string, units: number, sales: Cents): void {
    this.#orderIds.add(orderId);
    this.units += units;
    this.sales += sales;
  }

  get figures(): SalesReport['total'] {
    return { sales: this.sales, units: this.units, orders: this.#orderIds.size };
  }
}

/** Orders count on the day that they were placed, in the store's time zone, unless they were cancelled. */
export function salesOf(state: State, { weeks, by, collectionId, locationId }: SalesFilter): SalesReport {
  if (collectionId) get(state, 'collections', collectionId);
  if (locationId) get(state, 'locations', locationId);
  const { timeZone } = state.shop;
  const from = addDays(mondayOf(todayIn(state)), -7 * weeks);
  const stride = by === 'day' ? 1 : 7;
  const days = Array.from({ length: (weeks * 7) / stride + 1 }, (_, index) => addDays(from, index * stride));
  const starts = days.map((day) => fromLocal(day, '00:00', timeZone));
  const labelsOf = (product: Product, day: string): string[] => {
    if (by === 'collection') return product.collectionIds.map((id) => labelOf(state, id));
    return [by === 'vendor' ? product.vendor || 'No vendor' : by === 'product' ? product.title : day];
  };

  const total = new Tally();
  const groups = new Map(isByTime(by) ? days.slice(0, -1).map((day) => [day, new Tally()]) : []);
  for (const order of rows(state.orders)) {
    const day = days[starts.findIndex((start) => start > order.createdAt) - 1];
    if (!day || order.status === 'cancelled' || (locationId && order.locationId !== locationId)) continue;
    for (const { variantId, quantity, unitPrice, discount } of order.lines) {
      const product = get(state, 'products', get(state, 'variants', variantId).productId);
      if (collectionId && !product.collectionIds.includes(collectionId)) continue;
      const tallies = labelsOf(product, day).map((label) => {
        if (!groups.has(label)) groups.set(label, new Tally());
        return groups.get(label) as Tally;
      });
      for (const tally of [total, ...tallies]) tally.add(order.id, quantity, unitPrice * quantity - discount);
    }
  }
  const listed = [...groups].map(([label, tally]) => ({ label, ...tally.figures }));
  if (!isByTime(by)) listed.sort((a, b) => b.sales - a.sales || compareText(a.label, b.label));
  return { from, through: addDays(from, weeks * 7 - 1), total: total.figures, groups: listed };
}

export const reportSales = defineQuery({
  name: 'reports.sales',
  description:
    'Sales, units and orders over past weeks, by time or by a part of the catalog. Cancelled orders do not count.',
  route: { method: 'GET', path: '/reports/sales' },
  input: salesFilter,
  output: salesReport,
  run: ({ state }, filter) => salesOf(state, filter),
});
