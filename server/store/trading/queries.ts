// What a buyer needs. The admin's pages show the same figures.

import { z } from 'zod';
import { defineQuery } from '../../engine/query.ts';
import { invalid } from '../../engine/refusal.ts';
import { rows } from '../../engine/table.ts';
import { get } from '../../engine/transaction.ts';
import { moneyTotal as amount, sum } from '../../values/money.ts';
import { purchaseNumber } from '../purchasing/records.ts';
import type { State } from '../state.ts';
import { accountsIn, cashIn, ownedIn, paidOn } from './accounts.ts';
import { comingWeek, isOver, seasonIn, shoppingIn } from './calendar.ts';
import { weekProfit } from './demand/books.ts';
import { SEASON_WEEKS, valueAtCost, YEAR_WEEKS } from './demand/index.ts';
import { at } from './demand/lists.ts';
import { deliveriesIn, incomingIn, onOrderIn, stockIn } from './lookups.ts';
import { offersAt } from './offers.ts';

/** Weeks of cover go by the mean sales of this many weeks. */
export const RECENT_WEEKS = 4;

const productView = z.object({
  variantId: z.string(),
  version: z.int().describe("The variant's, for changing its price"),
  name: z.string(),
  group: z.string().describe('Shoppers take products of one group in place of each other'),
  seasonal: z.boolean(),
  supplierId: z.string(),
  price: amount,
  percentOff: z.number().describe('In the current week'),
  listPrice: amount.describe('At which the season opened'),
  minPrice: amount,
  maxPrice: amount,
  unitCost: amount,
  casePack: z.int(),
  breakQuantity: z.int(),
  breakCost: amount.describe('The unit cost on a line of at least breakQuantity'),
  closingValue: amount.describe('Of a unit that is in stock or on order at the end'),
  inStock: z.int(),
  onOrder: z.int(),
  recentSales: z.array(z.int()).describe(`Units in each of the last ${RECENT_WEEKS} weeks, oldest first`),
  weeksOfCover: z.number().nullable().describe('What is in stock and on order, over the mean of recentSales'),
});
export type ProductView = z.output<typeof productView>;

const supplierView = z.object({
  supplierId: z.string(),
  name: z.string(),
  leadWeeks: z.int(),
  minimumOrder: amount.describe('Without freight'),
  freight: amount.describe('For each order'),
  weeksLate: z.array(z.int()).describe('Of each past delivery, oldest first'),
});
export type SupplierView = z.output<typeof supplierView>;

const seasonView = z.object({
  week: z.int().nullable().describe('The current week, from 1. Null once the season is over'),
  weeks: z.int(),
  startsOn: z.string().describe('The Monday of week 1'),
  cash: amount,
  stockAtCost: amount.describe('With what is on order'),
  profit: amount.describe('So far. Leftover stock is written down only at the end'),
  holdingPercent: z.number(),
  maxPercentOff: z.number(),
  products: z.array(productView),
  suppliers: z.array(supplierView),
  onOrder: z.array(
    z.object({
      id: z.string(),
      number: z.string(),
      supplierId: z.string(),
      dueWeek: z.int().describe('It arrives on the Monday of this week, unless it is late'),
      paid: amount,
      lines: z.array(z.object({ variantId: z.string(), quantity: z.int() })),
    }),
  ),
  accounts: z.array(
    z.object({
      week: z.int(),
      sales: amount,
      costOfGoods: amount,
      freight: amount.describe('Less price breaks'),
      holding: amount,
      writeDown: amount,
      profit: amount,
    }),
  ),
});
export type SeasonView = z.output<typeof seasonView>;

function productsIn(state: State): ProductView[] {
  const { products, suppliers } = seasonIn(state).terms;
  const [stock, incoming] = [stockIn(state), incomingIn(state)];
  const offers = offersAt(state, shoppingIn(state, comingWeek(state)));
  const recent = rows(state.salesWeeks).slice(-RECENT_WEEKS);
  return products.map(({ id: variantId, supplier, ...terms }, product) => {
    const [inStock, onOrder] = [at(stock, product), at(incoming, product)];
    const recentSales = recent.map(({ lines }) => at(lines, product).sold);
    const weekly = sum(recentSales) / RECENT_WEEKS;
    return {
      ...{ variantId, version: get(state, 'variants', variantId).version, supplierId: at(suppliers, supplier).id },
      ...{ ...terms, ...at(offers, product), inStock, onOrder, recentSales },
      weeksOfCover: weekly > 0 ? Math.round((10 * (inStock + onOrder)) / weekly) / 10 : null,
    };
  });
}

export function describeSeason(state: State): SeasonView {
  const { terms, startsOn } = seasonIn(state);
  const deliveries = deliveriesIn(state);
  const accounts = accountsIn(state).map((books, week) => {
    const { sales, margin, freight, holding, leftover: writeDown } = books;
    const profit = weekProfit({ ...books, lostSales: 0 });
    return { week: week + 1, sales, costOfGoods: sales - margin, freight, holding, writeDown, profit };
  });
  return {
    ...{ week: isOver(state) ? null : comingWeek(state) + 1, weeks: SEASON_WEEKS, startsOn, cash: cashIn(state) },
    ...{ stockAtCost: valueAtCost(terms, ownedIn(state)), profit: sum(accounts.map(({ profit }) => profit)) },
    ...{ holdingPercent: terms.holdingPercent, maxPercentOff: terms.maxPercentOff, products: productsIn(state) },
    suppliers: terms.suppliers.map(({ id: supplierId, ...own }, place) => ({
      ...{ supplierId, ...own },
      weeksLate: deliveries.flatMap(({ supplier, lateWeeks }) => (supplier === place ? lateWeeks : [])),
    })),
    onOrder: onOrderIn(state).map((purchase) => {
      const { id, supplierId, lines } = purchase.record;
      return {
        id,
        number: purchaseNumber({ id }),
        supplierId,
        dueWeek: purchase.dueWeek + 1,
        paid: paidOn(terms, purchase),
        lines,
      };
    }),
    accounts,
  };
}

export const getSeason = defineQuery({
  name: 'season.get',
  description:
    "In a season of trading: the week, cash and profit, each product's terms, stock and cover, each supplier's terms and record, and what is on order.",
  route: { method: 'GET', path: '/season' },
  input: z.strictObject({}),
  output: seasonView,
  run: ({ state }) => describeSeason(state),
});

const ALL_WEEKS = YEAR_WEEKS + SEASON_WEEKS;
const WEEKS_HELP = `Use a whole number from 1 to ${ALL_WEEKS}.`;

export const listWeeklySales = defineQuery({
  name: 'season.sales',
  description:
    "In a season of trading: each product's weekly sales, prices, promotions and stock-outs, from a year before the season to last week.",
  route: { method: 'GET', path: '/season/sales' },
  input: z.strictObject({
    variantId: z.string().optional(),
    weeks: z.coerce
      .number(WEEKS_HELP)
      .int(WEEKS_HELP)
      .min(1, WEEKS_HELP)
      .max(ALL_WEEKS, WEEKS_HELP)
      .optional()
      .describe('Only this many of the latest'),
  }),
  output: z.object({
    weeks: z.array(z.string()).describe("Each week's Monday, oldest first. A product's lists have an entry for each"),
    products: z.array(
      z.object({
        variantId: z.string(),
        name: z.string(),
        sold: z.array(z.int()),
        price: z.array(amount).describe('Before any promotion'),
        percentOff: z.array(z.number()),
        soldOut: z.array(z.boolean()).describe('None was left, so shoppers may have wanted more'),
      }),
    ),
  }),
  run({ state }, { variantId, weeks = ALL_WEEKS }) {
    const shown = rows(state.salesWeeks).slice(-weeks);
    const products = seasonIn(state).terms.products.flatMap(({ id, name }, product) => {
      if (variantId && variantId !== id) return [];
      const own = shown.map(({ lines }) => at(lines, product));
      const column = <K extends keyof (typeof own)[number]>(field: K) => own.map((line) => line[field]);
      return {
        variantId: id,
        name,
        sold: column('sold'),
        price: column('price'),
        percentOff: column('percentOff'),
        soldOut: column('soldOut'),
      };
    });
    if (products.length === 0) throw invalid({ variantId: "This is not one of the season's products." });
    return { weeks: shown.map(({ startsOn }) => startsOn), products };
  },
});
