import type { Random } from '../../../values/random.ts';
import { noiseFactor } from './draws.ts';
import { range } from './lists.ts';
import type { Market } from './shoppers.ts';
import { SEASON_WEEKS } from './terms.ts';

export interface WeekLuck {
  /** For each product, the factor on its demand. */
  readonly demand: readonly number[];
  /** For each supplier, the weeks by which the orders sent in this week are late. */
  readonly lateWeeks: readonly number[];
}

/** The share of late deliveries that are two weeks late, and not one. */
export const VERY_LATE = 0.25;

export function drawLateness(random: Random, chance: number): number {
  const draw = random.next();
  return Number(draw < chance) + Number(draw < chance * VERY_LATE);
}

/** An entry for each week, drawn before anything is decided, so that all policies meet the same luck. */
export const drawLuck = (random: Random, market: Market): WeekLuck[] =>
  range(0, SEASON_WEEKS).map(() => ({
    demand: market.tastes.map(({ noise }) => noiseFactor(random, noise)),
    lateWeeks: market.lateChances.map((chance) => drawLateness(random, chance)),
  }));
