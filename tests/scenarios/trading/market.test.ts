import { expect, test } from 'vitest';
import {
  drawLuck,
  drawSeason,
  type Market,
  type Offer,
  offerProblem,
  orderProblem,
  shop,
  wordNews,
} from '../../../server/store/trading/demand/index.ts';
import { range } from '../../../server/store/trading/demand/lists.ts';
import { FRESH_MEMORY } from '../../../server/store/trading/demand/shoppers.ts';
import { Random } from '../../../server/values/random.ts';
import { runs } from '../../effort.ts';
import { CATALOGS, type CatalogName, seasonOf, TWO_MUGS } from './markets.ts';

const { terms, market } = TWO_MUGS;
const LIST = { price: 10_00, percentOff: 0 };

const withTaste = (change: object): Market => ({
  ...market,
  tastes: market.tastes.map((taste) => ({ ...taste, ...change })),
});

/** What shoppers want of the first mug in each week, while the second stays at its list price. */
function wanted(tastes: object, ...offers: Offer[]): number[] {
  let memory = [FRESH_MEMORY, FRESH_MEMORY] as const;
  return offers.map((offer, week) => {
    const shopping = shop(terms, withTaste(tastes), { week, offers: [offer, LIST], stock: [999, 999], memory }, [1, 1]);
    memory = shopping.memory;
    return shopping.wanted[0];
  });
}

test('demand answers to the price, the season and luck', () => {
  // 100 e^0.4 and 100 e^-0.4.
  expect(wanted({ elasticity: 2 }, LIST, { ...LIST, price: 8_00 }, { ...LIST, price: 12_00 })).toEqual([100, 149, 67]);
  // A peak of last year comes again: 100 e^(e^(-1/32)) a week before it, and 100 e at it.
  expect(wanted({ season: 1, peak: -51 }, LIST, LIST)).toEqual([264, 272]);
  const shelf = { week: 0, offers: [LIST, LIST], stock: [999, 999], memory: TWO_MUGS.memory };
  expect(shop(terms, market, shelf, [0.9, 1.25]).sold).toEqual([90, 125]);
});

test('shoppers resent a rise until they forget the old price, and give nothing back for a fall', () => {
  const dear = { ...LIST, price: 12_00 };
  // 100 e^-0.2, and then e^-0.14.
  expect(wanted({ resentment: 1 }, dear, dear, LIST)).toEqual([82, 87, 100]);
});

test('a promotion lifts its week and dents the next, wears out, and is no bargain after a raise', () => {
  const sale = { ...LIST, percentOff: 20 };
  expect(wanted({ lift: 2, dip: 1 }, sale, LIST)).toEqual([149, 82]);
  expect(wanted({ lift: 2 }, ...Array(13).fill(sale)).at(-1)).toBe(101);
  // Two weeks on, shoppers are still used to 12.8 points of the 20: 100 e^0.144.
  expect(wanted({ lift: 2 }, sale, LIST, sale)).toEqual([149, 100, 115]);
  expect(wanted({ lift: 2 }, { price: 12_50, percentOff: 20 })).toEqual([100]);
});

test('shoppers switch within a group, toward the better buy and away from an empty shelf', () => {
  const sold = (tastes: object, offers: Offer[], stock: number[]) =>
    shop(terms, withTaste(tastes), { week: 0, offers, stock, memory: TWO_MUGS.memory }, [1, 1]).sold;
  expect(sold({ switching: 1 }, [{ ...LIST, price: 9_00 }, LIST], [999, 999])).toEqual([111, 90]);
  expect(sold({}, [LIST, LIST], [20, 999])).toEqual([20, 120]);
  expect(sold({}, [LIST, LIST], [20, 105])).toEqual([20, 105]);
  // Those who came for a $5 mug buy half as many at $10.
  expect(sold({}, [{ ...LIST, price: 5_00 }, LIST], [20, 999])).toEqual([20, 110]);
  // An absurd price does no more for the other mug than 40% above the list does.
  expect(sold({ switching: 1 }, [{ ...LIST, price: 9999_00 }, LIST], [999, 999])).toEqual([0, 149]);
});

test('an order or an offer that breaks the terms is told why', () => {
  const order = (quantity: number, cash = 9999_00) =>
    orderProblem(terms, { supplier: 0, lines: [{ product: 0, quantity }] }, cash);
  expect([order(55), order(20), order(50, 219_99), order(50, 220_00)]).toEqual([
    'Mug 1 comes in cases of 10.',
    'Kiln takes orders of $100.00 or more.',
    'The order costs $220.00, and there is $219.99 in cash.',
    undefined,
  ]);
  const offer = (price: number, percentOff = 0) => offerProblem(terms, 0, { price, percentOff });
  expect([offer(14_01), offer(6_99), offer(10_00, 31), offer(14_00), offer(7_00, 30)]).toEqual([
    'Mug 1 may not be priced above $14.00.',
    'Mug 1 may not be priced below $7.00.',
    'Mug 1 may not have more than 30% off.',
    undefined,
    undefined,
  ]);
});

test('a season is the same for a seed, is plain JSON, and has luck that can be redrawn', () => {
  const season = seasonOf(1);
  expect(JSON.parse(JSON.stringify(season))).toEqual(seasonOf(1));
  expect(seasonOf(2).market).not.toEqual(season.market);
  const luck = (key: string) => drawLuck(new Random(key), season.market);
  expect(luck('a')).toEqual(luck('a'));
  expect(luck('a')).not.toEqual(luck('b'));
});

test('luck is fair, and a supplier is late as often as its habit says', () => {
  const weeks = range(0, 400).flatMap((draw) =>
    drawLuck(new Random(`${draw}`), { ...withTaste({ noise: 0.1 }), lateChances: [0.3] }),
  );
  const mean = (read: (week: (typeof weeks)[number]) => number) =>
    weeks.reduce((all, week) => all + read(week), 0) / weeks.length;
  expect(mean((week) => week.demand[0])).toBeCloseTo(1, 2);
  expect(mean((week) => week.lateWeeks[0])).toBeCloseTo(0.3, 1);
});

test.each(Object.keys(CATALOGS) as CatalogName[])(
  'the terms for "%s" are whole cents, and nothing is worth more at the close than it costs',
  (name) => {
    for (const seed of range(0, runs(20))) {
      const { terms, history, openingStock } = seasonOf(seed, name);
      const figures = [terms, ...terms.products, ...terms.suppliers, ...history.flat(), openingStock].flatMap(
        Object.values,
      );
      expect(figures.filter((each) => typeof each === 'number' && !(Number.isSafeInteger(each) && each >= 0))).toEqual(
        [],
      );
      for (const [
        index,
        { closingValue, breakCost, unitCost, minPrice, listPrice, maxPrice },
      ] of terms.products.entries()) {
        const rising = [closingValue, breakCost, unitCost, minPrice, listPrice, maxPrice];
        expect([...new Set(rising)].sort((a, b) => a - b)).toEqual(rising);
        expect(history.flatMap((week) => offerProblem(terms, index, week[index]) ?? [])).toEqual([]);
      }
    }
  },
);

test('a catalog that cannot make a season is refused', () => {
  const goods = CATALOGS.usual(new Random('goods'));
  const draw = (own: typeof goods) => () => drawSeason(new Random('x'), own, seasonOf(1).terms.suppliers);
  expect(draw(goods.slice(0, 7))).toThrow('at least 8 products, and there are 7');
  expect(draw(goods.with(0, { ...goods[0], price: 0 }))).toThrow(
    'from $0.50 to $10,000.00, and Product 0 sells for $0.00',
  );
  expect(draw(goods.with(0, { ...goods[0], supplier: 4 }))).toThrow("Product 0 has none of the season's suppliers");
});

test('half the news is real, by its source, and comes in time to buy for', () => {
  const { news, market, terms } = seasonOf(1);
  const real = news.filter((story) =>
    market.shocks.some(({ product, from }) => product === story.product && from === story.from),
  );
  expect([news.length, real.length, new Set(real.map(({ source }) => source)).size]).toEqual([20, 10, 2]);
  const longestLead = Math.max(...terms.suppliers.map(({ leadWeeks }) => leadWeeks));
  expect(news.filter(({ week, from, to }) => from - week <= longestLead || to > 12)).toEqual([]);
  const story = { week: 0, source: 0, product: 0, from: 4, to: 5, factor: 2, cause: 0 };
  expect(wordNews(story, 'Mug', (week) => `week ${week + 1}`).body).toContain(
    'about twice the usual demand from week 5 through week 6',
  );
});
