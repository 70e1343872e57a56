import { type Cents, formatMoney, sum } from '../../../values/money.ts';
import type { Random } from '../../../values/random.ts';
import { between, deal, rounded } from './draws.ts';
import { type Delivery, drawDeliveries, drawSales, priceNear, type Sales } from './history.ts';
import { at, range } from './lists.ts';
import { drawNews, type Story } from './news.ts';
import { baseDemand, type Market, type Memory, type Taste } from './shoppers.ts';
import { type ProductTerms, SEASON_WEEKS, type SupplierTerms, type Terms } from './terms.ts';

/** A product as the catalog has it. */
export interface Good extends Pick<ProductTerms, 'id' | 'name' | 'group' | 'supplier'> {
  readonly price: Cents;
  readonly cost: Cents | null;
}

/** All of a season but its luck, as plain JSON. `market` and `memory` are hidden, and so is news before its week. */
export interface Season {
  readonly terms: Terms;
  readonly market: Market;
  readonly memory: readonly Memory[];
  readonly openingStock: readonly number[];
  /** Weeks -52 to -1, each with an entry for each product. */
  readonly history: readonly (readonly Sales[])[];
  readonly deliveries: readonly Delivery[];
  readonly news: readonly Story[];
}

export const MIN_PRODUCTS = 8;
/** Below this, whole cents are too coarse for costs and price breaks. */
export const MIN_LIST_PRICE: Cents = 50;
/** Above this, an order could pass the store's limit on one amount. */
export const MAX_LIST_PRICE: Cents = 10_000_00;

const COST_SHARE = { low: 0.35, high: 0.5 };

/**
 * The kinds of product, in pairs of about equal weight. `best` is the steady price that earns most, as a share of the list
 * price: each pair has one on either side of 1, so that no change to all prices pays. `peak` is null for a staple.
 */
const PAIRS = [
  { peak: null, lift: 0.3 },
  { peak: [6, 10], lift: 0.3 },
  { peak: null, lift: 2.5 },
  { peak: [-3, 1], lift: 0.3 },
  { peak: null, lift: 0.3 },
  { peak: [5, 9], lift: 2.5 },
] as const;
const BEST_PRICES = [
  [0.74, 0.82],
  [1.3, 1.45],
] as const;

function check(goods: readonly Good[], suppliers: number): void {
  if (goods.length < MIN_PRODUCTS)
    throw new Error(`A season needs at least ${MIN_PRODUCTS} products, and there are ${goods.length}.`);
  for (const { name, price, supplier } of goods) {
    if (!(price >= MIN_LIST_PRICE && price <= MAX_LIST_PRICE))
      throw new Error(
        `A season needs prices from ${formatMoney(MIN_LIST_PRICE)} to ${formatMoney(MAX_LIST_PRICE)}, and ${name} sells for ${formatMoney(price)}.`,
      );
    if (!range(0, suppliers).includes(supplier)) throw new Error(`${name} has none of the season's suppliers.`);
  }
}

/** With a thin margin the highest price would always be best, so the supplier then quotes a cost of its own. */
function drawCost(random: Random, { price, cost }: Good): Cents {
  const quoted = Math.round(price * between(random, COST_SHARE.low, COST_SHARE.high));
  return cost !== null && cost >= price * COST_SHARE.low && cost <= price * COST_SHARE.high ? cost : quoted;
}

function drawTastes(random: Random, goods: readonly Good[], costs: readonly Cents[]): Taste[] {
  const byPrice = range(0, goods.length).sort((a, b) => at(goods, b).price - at(goods, a).price);
  const median = at(goods, at(byPrice, goods.length >> 1)).price;
  const pairs = deal(random, PAIRS, Math.ceil(goods.length / 2));
  const sides = deal(random, BEST_PRICES, goods.length);
  return goods.map(({ price }, product) => {
    const rank = byPrice.indexOf(product);
    const { peak, lift } = at(pairs, rank >> 1);
    const [low, high] = at(sides, rank);
    // Dear products sell fewer units, so that no one product decides the score.
    const units = Math.min(120, Math.max(10, (30 * median) / price));
    const ownLift = rounded(lift * between(random, 0.8, 1.2));
    return {
      level: rounded(units * between(random, 0.85, 1.15) * (peak ? 0.7 : 1)),
      peak: peak ? random.int(peak[0], peak[1]) : 0,
      season: peak ? between(random, 0.9, 1.3) : 0,
      elasticity: rounded(1 / (between(random, low, high) - at(costs, product) / price)),
      resentment: between(random, 0.6, 1),
      lift: ownLift,
      dip: rounded(0.5 + ownLift * between(random, 0.3, 0.5)),
      switching: between(random, 0.2, 0.4),
      noise: between(random, 0.06, 0.1),
    };
  });
}

function drawProduct(random: Random, good: Good, unitCost: Cents, weekly: number, seasonal: boolean): ProductTerms {
  const { id, name, group, supplier, price: listPrice } = good;
  const casePack = random.pick([2, 4, 6, 12, 24].filter((units) => units <= Math.max(2, weekly / 2)).slice(-2));
  return {
    id,
    name,
    group,
    supplier,
    listPrice,
    minPrice: priceNear({ listPrice }, 0.7),
    maxPrice: priceNear({ listPrice }, 1.4),
    unitCost,
    casePack,
    breakQuantity: Math.ceil((weekly * between(random, 4, 6)) / casePack) * casePack,
    breakCost: unitCost - Math.max(1, Math.round(unitCost * random.pick([0.03, 0.04, 0.05]))),
    seasonal,
    closingValue: Math.round(unitCost * (seasonal ? 0.25 : 0.7)),
  };
}

/** Two significant digits, as terms are quoted. */
const quotable = (cents: number): Cents => Math.round(Number(cents.toPrecision(2)));

export function drawSeason(
  random: Random,
  goods: readonly Good[],
  sellers: readonly Pick<SupplierTerms, 'id' | 'name'>[],
): Season {
  check(goods, sellers.length);
  const costs = goods.map((good) => drawCost(random, good));
  const tastes = drawTastes(random, goods, costs);
  const { news, shocks } = drawNews(random, goods.length);
  const market: Market = { tastes, shocks, lateChances: deal(random, [0.05, 0.1, 0.2, 0.35], sellers.length) };

  // Terms are sized without the news, or they would tell which of it is real.
  const unitsUntil = (product: number, end: number): number =>
    sum(range(0, end).map((week) => baseDemand({ ...market, shocks: [] }, product, week)));
  const weekly = goods.map((_, product) => unitsUntil(product, SEASON_WEEKS) / SEASON_WEEKS);
  const products = goods.map((good, product) =>
    drawProduct(random, good, at(costs, product), at(weekly, product), at(tastes, product).season > 0),
  );
  const spend = sellers.map((_, seller) =>
    sum(products.map(({ supplier, unitCost }, product) => (supplier === seller ? unitCost * at(weekly, product) : 0))),
  );
  const leads = deal(random, [1, 2, 2, 3], sellers.length);
  const suppliers = sellers.map(({ id, name }, seller) => ({
    id,
    name,
    leadWeeks: at(leads, seller),
    minimumOrder: quotable(at(spend, seller) * between(random, 0.5, 0.8)),
    freight: quotable(at(spend, seller) * between(random, 0.04, 0.07)),
  }));
  const terms = { products, suppliers, openingCash: quotable(4 * sum(spend)), holdingPercent: 1, maxPercentOff: 30 };
  const openingStock = products.map(({ supplier }, product) =>
    Math.round(unitsUntil(product, at(leads, supplier) + 2) * between(random, 1, 1.2)),
  );
  const { sales: history, memory } = drawSales(random, terms, market);
  return { terms, market, memory, openingStock, history, deliveries: drawDeliveries(random, market), news };
}
