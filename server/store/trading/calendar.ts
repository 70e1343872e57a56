import { Refusal } from '../../engine/refusal.ts';
import { rows } from '../../engine/table.ts';
import { addDays, DAY, fromLocal, type Instant, toLocal } from '../../values/time.ts';
import type { State } from '../state.ts';
import { SEASON_WEEKS } from './demand/index.ts';
import type { SeasonRecord } from './records.ts';

/** On Sunday, when the week's orders are taken. */
export const SHOPPING_TIME = '18:00';
/** On Monday, when the warehouse has done its work. */
export const OPENING_TIME = '08:00';

export const hasSeason = (state: State): boolean => state.seasons.slots > 0;

export function seasonIn(state: State): SeasonRecord {
  const [season] = rows(state.seasons);
  if (!season) throw new Refusal('NOT_FOUND', 'This store is not in a season of trading.');
  return season;
}

export const mondayIn = (state: State, week: number): string => addDays(seasonIn(state).startsOn, 7 * week);

/** A time of day, so many days after a week's Monday. */
export const momentIn = (state: State, week: number, days: number, time: string): Instant =>
  fromLocal(addDays(mondayIn(state, week), days), time, state.shop.timeZone);

export const shoppingIn = (state: State, week: number): Instant => momentIn(state, week, 6, SHOPPING_TIME);

/** With a fraction for any day but a Monday. */
export const weeksUntil = (state: State, date: string): number =>
  (Date.parse(date) - Date.parse(seasonIn(state).startsOn)) / (7 * DAY);

/** From 0, with Monday as a week's first day. */
export const weekAt = (state: State, at: Instant): number =>
  Math.floor(weeksUntil(state, toLocal(at, state.shop.timeZone).date));

/** The week whose shoppers come next, which is also how many weeks have been traded. */
export const comingWeek = (state: State): number => (rows(state.salesWeeks).at(-1)?.week ?? -1) + 1;

export const isOver = (state: State): boolean => comingWeek(state) >= SEASON_WEEKS;

export function checkNotOver(state: State): void {
  if (isOver(state)) throw new Refusal('CONFLICT', 'The season is over, and its books are closed.');
}
