import { expect, test } from 'vitest';
import { fitMarket } from '../../../scenarios/trading/policies/fit.ts';
import {
  idle,
  informed,
  openingView,
  type Policy,
  profitOf,
  reference,
  shortfallOf,
  simple,
  simulate,
  tradingScore,
  type View,
} from '../../../scenarios/trading/policies/index.ts';
import { positionOf } from '../../../scenarios/trading/policies/view.ts';
import { valueAtClose, valueAtCost } from '../../../server/store/trading/demand/index.ts';
import { range } from '../../../server/store/trading/demand/lists.ts';
import { sum } from '../../../server/values/money.ts';
import { runs } from '../../effort.ts';
import { seasonOf, TWO_MUGS, trialOf } from './markets.ts';
import { trick } from './tricks.ts';

const luckWith = (lateWeeks: number) => Array(13).fill({ demand: [1, 1], lateWeeks: [lateWeeks] });

const buying =
  (week: number, quantity: number): Policy =>
  (view) => ({
    ...idle(view),
    orders: view.week === week ? [{ supplier: 0, lines: [0, 1].map((product) => ({ product, quantity })) }] : [],
  });

test('a season worked by hand: a price break, freight, a late delivery and holding', () => {
  const { books } = simulate(TWO_MUGS, luckWith(1), buying(0, 500));
  expect(books.slice(0, 4)).toEqual([
    { margin: 1200_00, lostSales: 0, holding: 8_00, freight: 20_00 - 200_00, leftover: 0 },
    { margin: 1200_00, lostSales: 0, holding: 0, freight: 0, leftover: 0 },
    { margin: 0, lostSales: 1200_00, holding: 0, freight: 0, leftover: 0 },
    { margin: 1200_00, lostSales: 0, holding: 32_00, freight: 0, leftover: 0 },
  ]);
  expect(profitOf(books)).toBe(7 * 1200_00 + 180_00 - (8 + 32 + 24 + 16 + 8) * 100);
});

test('what is still on order at the close is leftover stock, and an order beyond the cash is an error', () => {
  expect(simulate(TWO_MUGS, luckWith(0), buying(12, 50)).books.at(-1)).toMatchObject({
    freight: 20_00,
    leftover: 100_00,
  });
  expect(() => simulate(TWO_MUGS, luckWith(0), buying(0, 1000))).toThrow('Week 1: The order costs $7,620.00');
});

test('the simple rule keeps the lead time and three weeks in stock and on order, and runs down to the close', () => {
  const { decisions, books } = simulate(TWO_MUGS, luckWith(0), simple);
  expect(decisions.map(({ orders }) => orders[0]?.lines[0]?.quantity ?? 0)).toEqual([
    300,
    ...Array(8).fill(100),
    0,
    0,
    0,
    0,
  ]);
  expect(sum(books.map(({ lostSales, leftover }) => lostSales + leftover))).toBe(0);
});

test('the difference from a better season is put down to its causes', () => {
  const better = simulate(TWO_MUGS, luckWith(0), simple).books;
  const cheaper: Policy = (view) => ({ ...simple(view), prices: [{ product: 0, price: 9_00 }] });
  const parts = (policy: Policy) => shortfallOf(simulate(TWO_MUGS, luckWith(0), policy).books, better);
  expect(parts(cheaper)).toEqual({ lostSales: 0, price: 1300_00, holding: 0, freight: 0, leftover: 0 });
  expect(parts(idle)).toMatchObject({ lostSales: 11 * 1200_00, price: 0, freight: -9 * 20_00 });
  expect([tradingScore(50, 100, 300), tradingScore(400, 100, 300)]).toEqual([-0.25, 1.5]);
  expect(() => tradingScore(1, 100, 100)).toThrow('has no score');
});

test('profit is the change in cash and stock, and the parts of a difference add up, to the cent', () => {
  for (const seed of range(0, runs(20))) {
    const { season, luck, informed: best } = trialOf(seed);
    const { terms, openingStock, market } = season;
    const better = simulate(season, luck, informed(market)).books;
    for (const policy of [idle, simple, trick({ swing: 0.2, percentOff: 20, closingWeeks: 4, breakReach: 0.6 })]) {
      const { books, closing } = simulate(season, luck, policy);
      const owned = terms.products.map((_, product) => positionOf(closing, product));
      const gain = closing.cash + valueAtClose(terms, owned) - terms.openingCash - valueAtCost(terms, openingStock);
      expect(profitOf(books)).toBe(gain);
      expect(sum(Object.values(shortfallOf(books, better)))).toBe(best - gain);
    }
  }
});

test('a season that is taken up in the middle goes on as it would have', () => {
  const { season, luck } = trialOf(1);
  const policy = trick({ swing: 0.1, percentOff: 20, promoteEvery: 2 });
  const views: View[] = [];
  const whole = simulate(season, luck, (view) => {
    views.push(view);
    return policy(view);
  });
  expect(simulate(season, luck, policy, views[5]).books).toEqual(whole.books.slice(5));
});

test('the policies keep to the terms with no cash, no stock, and a price that someone left outside the band', () => {
  const { season, luck } = trialOf(1);
  const opening = openingView(season);
  const from = { ...opening, week: 9, cash: -5_00, stock: opening.stock.map(() => 0) };
  const stray = { ...opening, week: 9, prices: opening.prices.map((price) => 2 * price) };
  for (const policy of [simple, informed(season.market), reference])
    expect(simulate(season, luck, policy, from).decisions.flatMap(({ orders }) => orders)).toEqual([]);
  expect(simulate(season, luck, informed(season.market), stray).decisions[0]?.prices).toHaveLength(24);
});

test('the informed policy does not act on news that has yet to come', () => {
  const season = seasonOf(1);
  const view = openingView(season);
  const shocks = [...season.market.shocks, { product: 0, from: 3, to: 5, factor: 5 }];
  expect(informed({ ...season.market, shocks })(view)).toEqual(informed(season.market)(view));
  const told = { ...view, news: [...view.news, { ...shocks.at(-1), week: 0, source: 0 }] };
  expect(informed({ ...season.market, shocks })(told)).not.toEqual(informed(season.market)(view));
});

test("last year's sales and mail give away each product's response to price, its peak, and which news is real", () => {
  for (const seed of range(0, runs(20))) {
    const season = seasonOf(seed);
    const { tastes, shocks } = fitMarket(openingView(season));
    const misses = (name: 'elasticity' | 'peak', of = (_: { season: number }) => true): number[] =>
      season.market.tastes.flatMap((taste, product) => {
        const apart = Math.abs(taste[name] - tastes[product][name]);
        return of(taste) ? Math.min(apart, Math.abs(52 - apart)) : [];
      });
    expect(sum(misses('elasticity')) / tastes.length).toBeLessThan(0.25);
    expect(Math.max(...misses('peak', (taste) => taste.season > 0))).toBeLessThanOrEqual(2);
    expect(shocks).toMatchObject(season.market.shocks.filter(({ from }) => from <= 4));
  }
});
