import type { Row } from '../../engine/table.ts';
import type { Cents } from '../../values/money.ts';
import type { Delivery, Sales, Terms } from './demand/index.ts';

/** The terms of a season of trading. A store has at most one, and nothing in it is hidden from staff. */
export interface SeasonRecord extends Row {
  /** The Monday of its first week. */
  readonly startsOn: string;
  /** The ids in these are of variants and of suppliers. No edit of those records changes the terms. */
  readonly terms: Terms;
  /** Last year's. */
  readonly deliveries: readonly Delivery[];
}

/** One week's sales, of the season or of the year before it. */
export interface SalesWeek extends Row {
  /** From 0 in the season, and negative before it. */
  readonly week: number;
  readonly startsOn: string;
  /** In the order of the terms' products. */
  readonly lines: readonly (Sales & { readonly variantId: string })[];
  /** What was charged for the stock that was left. It is 0 before the season. */
  readonly holding: Cents;
}
