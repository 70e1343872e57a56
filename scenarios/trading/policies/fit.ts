import { Matrix, solve } from 'ml-matrix';
import { NEWS_SOURCES, type News, YEAR_WEEKS } from '../../../server/store/trading/demand/index.ts';
import { at, range } from '../../../server/store/trading/demand/lists.ts';
import {
  bargainOf,
  type Market,
  premiumOf,
  riseOf,
  rivalPrice,
  rivalsOf,
  seasonAt,
  type Taste,
} from '../../../server/store/trading/demand/shoppers.ts';
import { sum } from '../../../server/values/money.ts';
import { recall } from './recall.ts';
import type { View } from './view.ts';

/** What a buyer might guess of each weight before seeing any sales, and how far off that could be. */
const PRIORS = [
  { name: 'level', mean: 3, deviation: 10 },
  { name: 'elasticity', mean: 2, deviation: 1.5 },
  { name: 'resentment', mean: 1, deviation: 0.3 },
  { name: 'lift', mean: 1, deviation: 1.5 },
  { name: 'dip', mean: 1, deviation: 0.5 },
  { name: 'switching', mean: 0.3, deviation: 0.15 },
  { name: 'season', mean: 0, deviation: 2 },
] as const;
const GUESSED_NOISE = 0.1;

interface Observation {
  readonly week: number;
  /** The terms that `PRIORS` weigh, in their order, without the season. */
  readonly terms: readonly number[];
  readonly logSold: number;
}

/** For each product, its weeks in stock. A week that sold out says only that demand was higher. */
function observe(view: View): Observation[][] {
  const { weeks } = recall(view);
  return rivalsOf(view.terms).map((rivals, product) =>
    weeks.flatMap(({ asking, memory }, index) => {
      const { sold, soldOut } = at(at(view.sales, index), product);
      if (soldOut) return [];
      const [own, remembered] = [at(asking, product), at(memory, product)];
      const terms = [
        1,
        1 - own.paid,
        -riseOf(own, remembered),
        bargainOf(own, remembered),
        -remembered.bargain,
        -premiumOf(own, rivalPrice(rivals, asking)),
      ];
      return [{ week: index - YEAR_WEEKS, terms, logSold: Math.log(Math.max(sold, 0.5)) }];
    }),
  );
}

/** Ridge regression: each prior is one more row of a least-squares problem. */
function regress(seen: readonly Observation[], peak: number | null) {
  const rows = seen.map(({ week, terms }) => [...terms, peak === null ? 0 : seasonAt(peak, week)]);
  const targets = seen.map(({ logSold }) => logSold);
  for (const [column, { mean, deviation }] of PRIORS.entries()) {
    rows.push(PRIORS.map((_, index) => (index === column ? GUESSED_NOISE / deviation : 0)));
    targets.push((mean * GUESSED_NOISE) / deviation);
  }
  const [design, target] = [new Matrix(rows), Matrix.columnVector(targets)];
  const weights = solve(design, target);
  const residuals = Matrix.sub(target, design.mmul(weights)).to1DArray();
  return { peak, weights: weights.to1DArray(), residuals, error: sum(residuals.map((each) => each * each)) };
}

/** Tries every fourth week of the year for the peak, and then closes in on the best. */
function regressOnPeak(seen: readonly Observation[]) {
  const bestOf = (peaks: number[]) =>
    peaks.map((peak) => regress(seen, peak)).reduce((best, each) => (each.error < best.error ? each : best));
  const rough = bestOf(range(0, YEAR_WEEKS / 4).map((index) => 4 * index)).peak ?? 0;
  return bestOf(range(rough - 2, rough + 3));
}

function fitTaste(seen: readonly Observation[], seasonal: boolean): Taste {
  const { peak, weights, error } = seasonal ? regressOnPeak(seen) : regress(seen, null);
  const weight = (name: (typeof PRIORS)[number]['name']): number =>
    at(
      weights,
      PRIORS.findIndex((prior) => prior.name === name),
    );
  const noise = Math.sqrt(error / Math.max(1, seen.length - PRIORS.length));
  return {
    level: Math.exp(weight('level') + (noise * noise) / 2),
    peak: peak ?? 0,
    season: weight('season'),
    elasticity: weight('elasticity'),
    resentment: weight('resentment'),
    lift: weight('lift'),
    dip: weight('dip'),
    switching: weight('switching'),
    noise,
  };
}

const covers = (story: News, product: number, week: number): boolean =>
  story.product === product && story.from <= week && week <= story.to;

/** The news from those sources whose past forecasts were nearer to right than to nothing. */
function believedNews(view: View, observed: readonly Observation[][]): News[] {
  const agreement = NEWS_SOURCES.map(() => 0);
  for (const story of view.news) {
    const seen = at(observed, story.product);
    const near = seen.filter(({ week }) => story.from - 3 <= week && week <= story.to + 3);
    const during = near.filter(({ week }) => covers(story, story.product, week));
    if (during.length === 0 || during.length === near.length) continue;
    const { residuals } = regress(seen, null);
    const meanOf = (some: readonly Observation[]): number =>
      sum(some.map((each) => at(residuals, seen.indexOf(each)))) / some.length;
    const change = meanOf(during) - meanOf(near.filter((each) => !during.includes(each)));
    agreement[story.source] = at(agreement, story.source) + change / Math.log(story.factor) - 0.5;
  }
  return view.news.filter(({ source }) => at(agreement, source) > 0);
}

/** The market as it can be estimated from what an agent sees. */
export function fitMarket(view: View): Market {
  const observed = observe(view);
  const shocks = believedNews(view, observed);
  const tastes = view.terms.products.map(({ seasonal }, product) => {
    const withoutNews = at(observed, product).map((seen) => ({
      ...seen,
      logSold:
        seen.logSold -
        sum(shocks.filter((story) => covers(story, product, seen.week)).map(({ factor }) => Math.log(factor))),
    }));
    return fitTaste(withoutNews, seasonal);
  });
  const lateChances = view.terms.suppliers.map((_, supplier) => {
    const own = view.deliveries.filter((delivery) => delivery.supplier === supplier);
    return (own.filter(({ lateWeeks }) => lateWeeks > 0).length + 0.5) / (own.length + 2);
  });
  return { tastes, shocks, lateChances };
}
