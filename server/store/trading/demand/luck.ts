import type { Random } from '../../../values/random.ts';
import { noiseFactor } from './draws.ts';
import { at, range } from './lists.ts';
import type { Market } from './shoppers.ts';
import { SEASON_WEEKS } from './terms.ts';

export interface WeekLuck {
  /** For each product, the factor on its demand. */
  readonly demand: readonly number[];
  /** For each supplier, the weeks by which the orders sent in this week are late. */
  readonly lateWeeks: readonly number[];
}

/** The chance that a supplier is as late or as prompt as the week before, whatever its habit. */
const SPELL = 0.6;

/** A supplier's lateness for the orders of each week: one week, or none. It falls behind in spells. */
function drawLateness(random: Random, chance: number): number[] {
  let isLate = false;
  return range(0, SEASON_WEEKS).map((week) => {
    if (week === 0 || !random.chance(SPELL)) isLate = random.chance(chance);
    return Number(isLate);
  });
}

/** An entry for each week, drawn before anything is decided, so that all policies meet the same luck. */
export function drawLuck(random: Random, market: Market): WeekLuck[] {
  const lateness = market.lateChances.map((chance) => drawLateness(random, chance));
  return range(0, SEASON_WEEKS).map((week) => ({
    demand: market.tastes.map(({ noise }) => noiseFactor(random, noise)),
    lateWeeks: lateness.map((weeks) => at(weeks, week)),
  }));
}
