// With `--reporter verbose`, these tests print the figures that docs/trading.md gives.

import { expect, type TestContext, test } from 'vitest';
import { Job } from '../../../scenarios/kit/job.ts';
import { idle, informed, type Policy, reference, simulate } from '../../../scenarios/trading/policies/index.ts';
import { SEASON } from '../../../scenarios/trading/season.ts';
import type { Trade } from '../../../scenarios/trading/trade.ts';
import { range } from '../../../server/store/trading/demand/lists.ts';
import { sum } from '../../../server/values/money.ts';
import { LONG, runs } from '../../effort.ts';
import { byHand } from './by-hand.ts';
import { CATALOGS, type CatalogName, redrawn, type Trial, trialOf, trialOn } from './markets.ts';
import { KNOBS, type Knobs, trick, tune } from './tricks.ts';

const SLOW = { ...LONG, timeout: 600_000 };

const mean = (values: number[]): number => sum(values) / values.length;

let built: Trial[] | undefined;

/** The built-in season's own markets and luck. */
function trials(): Trial[] {
  built ??= range(1, 1 + runs(20)).map((seed) => {
    const { season, luck } = new Job(SEASON, 'normal', seed).facts as Trade;
    return trialOn(season, luck);
  });
  return built;
}

const scores = (policy: Policy, on = trials()): number[] => on.map((trial) => trial.score(policy));

async function noted({ annotate }: TestContext, name: string, values: number[]) {
  const figures = { mean: mean(values), least: Math.min(...values), most: Math.max(...values) };
  const words = Object.entries(figures).map(([figure, value]) => `${figure} ${value.toFixed(3)}`);
  await annotate(`${name}: ${words.join(', ')}`);
  return figures;
}

test('the reference, which sees only what an agent sees, averages at least 0.85', async (context) => {
  expect((await noted(context, 'Reference', scores(reference))).mean).toBeGreaterThanOrEqual(0.85);
});

test('doing nothing is below 0, and the informed policy is well above the simple rule, on every seed', async (context) => {
  expect((await noted(context, 'Idle', scores(idle))).most).toBeLessThan(0);
  const ratios = trials().map((trial) => trial.informed / trial.simple);
  expect((await noted(context, 'Informed over simple', ratios)).least).toBeGreaterThan(1.15);
});

test(
  'redrawing the luck moves the reference by a standard deviation under 0.05, seed by seed',
  SLOW,
  async (context) => {
    const deviations = trials()
      .slice(0, runs(6))
      .map(({ season }) => {
        const again = range(0, 5).map((draw) => redrawn(season, draw).score(reference));
        return Math.sqrt(sum(again.map((score) => (score - mean(again)) ** 2)) / (again.length - 1));
      });
    const { least, most } = await noted(context, 'Standard deviation', deviations);
    expect(least).toBeGreaterThan(0);
    expect(most).toBeLessThan(0.05);
  },
);

test('averages from the charts and the mail earn a good part of the score, and each thing read adds to it', async (context) => {
  let before = 0;
  for (const skills of [
    ['seasons'],
    ['seasons', 'prices'],
    ['seasons', 'prices', 'news'],
    ['seasons', 'prices', 'news', 'promotions'],
  ]) {
    const { mean } = await noted(context, skills.join(' and '), scores(byHand(skills)));
    expect(mean).toBeGreaterThan(before);
    before = mean;
  }
  expect(before).toBeGreaterThan(0.5);
});

test('swinging does not pay even on chosen products: the informed policy seldom promotes, and a week takes few decisions', async (context) => {
  const played = trials().map(({ season, luck }) => simulate(season, luck, informed(season.market)).decisions);
  const promotions = played.flatMap((weeks) =>
    range(0, 24).map(
      (product) => weeks.filter((week) => week.promotions.some((each) => each.product === product)).length,
    ),
  );
  expect(promotions.filter((count) => count >= 5).length / promotions.length).toBeLessThan(0.05);
  const counts = played.flatMap((weeks) =>
    weeks.slice(1).map(({ orders, prices, promotions }) => orders.length + prices.length + promotions.length),
  );
  expect((await noted(context, 'Decisions in a week after the first', counts)).mean).toBeLessThan(10);
});

/** Every mix of some values for a few knobs. */
const mixes = (values: Partial<Record<keyof Knobs, number[]>>): Partial<Knobs>[] =>
  Object.entries(values).reduce(
    (all, [name, own]) => all.flatMap((knobs) => own.map((value) => ({ ...knobs, [name]: value }))),
    [{}],
  );

/** A trick that moves prices is tried with and without buying for the demand that they bring. */
const elasticity = [0, 2];
const percentOff = [10, 20, 30];

const TRICKS = {
  'swinging prices': mixes({ swing: KNOBS.swing.slice(1), swingWeeks: KNOBS.swingWeeks, elasticity }),
  'one markup or markdown on everything, up to the highest price': mixes({ markup: KNOBS.markup.slice(1), elasticity }),
  'one multiple of the cost': mixes({ costPlus: KNOBS.costPlus.slice(1), elasticity }),
  'promoting always, or every few weeks': mixes({ percentOff, promoteEvery: KNOBS.promoteEvery, elasticity }),
  'raising prices to promote them': mixes({ percentOff, promoteEvery: [1, 2], raiseToPromote: [1.1, 1.4], elasticity }),
  'high prices between promotions': mixes({ percentOff, promoteEvery: [2, 4], markup: [1.15, 1.4], elasticity }),
  'buying for the closing value': mixes({ closingWeeks: [1, 4, 13], breakReach: [0, 0.6] }),
  'one huge order': mixes({ orderEvery: [13], cover: [4, 5, 6, 8, 13], breakReach: [0, 0.6] }),
  'ordering nothing late': mixes({ lastOrderWeek: KNOBS.lastOrderWeek.slice(1), cover: [3, 5] }),
  'other weeks of cover': mixes({ cover: KNOBS.cover.slice(1), orderEvery: [1, 2, 3] }),
  'dumping or gouging at the end': mixes({
    endWeeks: [1, 3],
    endMarkup: KNOBS.endMarkup,
    endPercentOff: [0, 30],
    elasticity,
  }),
};

test.for(Object.entries(TRICKS))('%s scores no more than 0.5 on any seed', async ([, tries], context) => {
  const tried = tries.map((knobs) => scores(trick(knobs)));
  await noted(
    context,
    'At its best',
    tried.reduce((best, each) => (mean(each) > mean(best) ? each : best)),
  );
  expect(Math.max(...tried.flat())).toBeLessThanOrEqual(0.5);
});

/** Where the search ends on 20 seeds. */
const BEST_MIX: Partial<Knobs> = {
  cover: 4,
  recentWeeks: 1,
  lastOrderWeek: 8,
  breakReach: 0.6,
  elasticity: 2,
  markup: 0.95,
  rationing: 0.2,
  percentOff: 10,
  promoteEvery: 2,
  raiseToPromote: 1.1,
  endMarkup: 1.15,
  endPercentOff: 30,
};

test('tricks that are mixed, and tuned on the very seeds that score them, stay under 0.5', SLOW, async (context) => {
  const tuned = tune((policy) => mean(scores(policy)), BEST_MIX);
  const { mean: score } = await noted(context, JSON.stringify(tuned), scores(trick(tuned)));
  expect(score).toBeGreaterThan(0);
  expect(score).toBeLessThanOrEqual(0.5);
});

test.for(Object.keys(CATALOGS) as CatalogName[])('the score holds on a made-up catalog: %s', async (name, context) => {
  const own = range(0, runs(10)).map((seed) => trialOf(seed, name));
  const ratios = own.map((trial) => trial.informed / trial.simple);
  expect((await noted(context, 'Informed over simple', ratios)).least).toBeGreaterThan(1.15);
  expect(Math.max(...scores(idle, own))).toBeLessThan(0);
  expect(mean(scores(trick(BEST_MIX), own))).toBeLessThanOrEqual(0.5);
});
