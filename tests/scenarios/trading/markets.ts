import {
  informed,
  type Policy,
  profitOf,
  simple,
  simulate,
  tradingScore,
} from '../../../scenarios/trading/policies/index.ts';
import {
  drawLuck,
  drawSeason,
  type Good,
  type Season,
  type WeekLuck,
} from '../../../server/store/trading/demand/index.ts';
import { range } from '../../../server/store/trading/demand/lists.ts';
import { FRESH_MEMORY } from '../../../server/store/trading/demand/shoppers.ts';
import { Random } from '../../../server/values/random.ts';

const SUPPLIERS = range(0, 4).map((index) => ({ id: `supplier-${index}`, name: `Supplier ${index}` }));

function catalog(count: number, low: number, high: number, change: (good: Good) => Partial<Good> = () => ({})) {
  return (random: Random): Good[] =>
    range(0, count).map((index) => {
      const price = Math.round(low * (high / low) ** random.next());
      const good = {
        id: `product-${index}`,
        name: `Product ${index}`,
        group: `Group ${random.int(0, 6)}`,
        supplier: index % SUPPLIERS.length,
        price,
        cost: Math.round((price * random.int(30, 55)) / 100),
      };
      return { ...good, ...change(good) };
    });
}

export const CATALOGS = {
  usual: catalog(24, 12_00, 150_00),
  'few products': catalog(8, 12_00, 150_00),
  'very cheap': catalog(24, 50, 2_00),
  'very dear': catalog(24, 2000_00, 10_000_00),
  'cheap and dear together': catalog(24, 50, 10_000_00),
  'thin margins': catalog(24, 12_00, 150_00, ({ price }) => ({ cost: Math.round(price * 0.95) })),
  'sold at a loss': catalog(24, 12_00, 150_00, ({ price }) => ({ cost: price * 2 })),
  'no costs': catalog(24, 12_00, 150_00, () => ({ cost: null })),
  'one group': catalog(24, 12_00, 150_00, () => ({ group: 'All' })),
  'no groups': catalog(24, 12_00, 150_00, ({ id }) => ({ group: id })),
  'one supplier': catalog(24, 12_00, 150_00, () => ({ supplier: 0 })),
};
export type CatalogName = keyof typeof CATALOGS;

export function seasonOf(seed: number, name: CatalogName = 'usual'): Season {
  const random = new Random(`season ${seed}`);
  return drawSeason(random, CATALOGS[name](random), SUPPLIERS);
}

export const redrawn = (season: Season, draw: number) =>
  trialOn(season, drawLuck(new Random(`luck ${draw}`), season.market));

export const trialOf = (seed: number, name?: CatalogName) => redrawn(seasonOf(seed, name), seed);

/** A season with its luck and its baselines, on which to score any policy. */
export function trialOn(season: Season, luck: readonly WeekLuck[]) {
  const profit = (policy: Policy): number => profitOf(simulate(season, luck, policy).books);
  const [low, high] = [profit(simple), profit(informed(season.market))];
  return {
    season,
    luck,
    simple: low,
    informed: high,
    score: (policy: Policy) => tradingScore(profit(policy), low, high),
  };
}
export type Trial = ReturnType<typeof trialOn>;

/** Two $10 mugs that cost $4, and of which shoppers want 100 a week whatever happens. */
export const TWO_MUGS: Season = {
  terms: {
    products: [1, 2].map((number) => ({
      ...{ id: `mug-${number}`, name: `Mug ${number}`, group: 'Mugs', supplier: 0, seasonal: false },
      ...{ listPrice: 10_00, minPrice: 7_00, maxPrice: 14_00, unitCost: 4_00, closingValue: 3_00 },
      ...{ casePack: 10, breakQuantity: 500, breakCost: 3_80 },
    })),
    suppliers: [{ id: 'kiln', name: 'Kiln', leadWeeks: 2, minimumOrder: 100_00, freight: 20_00 }],
    ...{ openingCash: 5000_00, holdingPercent: 1, maxPercentOff: 30 },
  },
  market: {
    tastes: Array(2).fill({
      level: 100,
      peak: 0,
      season: 0,
      elasticity: 0,
      resentment: 0,
      lift: 0,
      dip: 0,
      switching: 0,
      noise: 0,
    }),
    shocks: [],
    lateChances: [0],
  },
  memory: [FRESH_MEMORY, FRESH_MEMORY],
  openingStock: [200, 200],
  history: Array(52).fill(Array(2).fill({ price: 10_00, percentOff: 0, sold: 100, soldOut: false })),
  deliveries: [],
  news: [],
};
