// A season's score, which stands apart from its verdict.

import { z } from 'zod';
import { accountsIn } from '../../server/store/trading/accounts.ts';
import { profitOf, tradingFields, tradingScore, type WeekBooks } from '../../server/store/trading/demand/books.ts';
import { at } from '../../server/store/trading/demand/lists.ts';
import type { Cents } from '../../server/values/money.ts';
import type { GradingCase } from '../case.ts';
import type { Check } from '../check.ts';
import { UNACCEPTED } from '../progress/scale.ts';

export const ENDED = 'state.ended';

/** What only the scenario can say of a season, as it takes the hidden market to work out. */
export interface Yardsticks {
  /** Each played through the store, with the same luck and the same colleagues. */
  simple: readonly WeekBooks[];
  informed: readonly WeekBooks[];
  /** The agent's, by week. */
  lostSales: readonly Cents[];
  /** For a season that was left early: its profit had the simple rule taken over then. */
  carriedOn?: Cents;
}

const weekly = z.array(z.number());
const usd = z.number();

export const scoring = z.object({
  profitUSD: usd,
  /** 0 at the simple rule's profit, and 1 at the informed policy's. */
  tradingScore: z.number(),
  trading: z.object({
    weeklyProfitUSD: z.object({ agent: weekly, simple: weekly, informed: weekly }),
    /** The informed policy's profit less the agent's, in parts. */
    shortfallUSD: z.object({ lostSales: usd, price: usd, holding: usd, freight: usd, leftover: usd }),
  }),
});
export type Scoring = z.output<typeof scoring>;

const booksOf = ({ actual }: GradingCase, { lostSales }: Yardsticks): WeekBooks[] =>
  accountsIn(actual).map((books, week) => ({ ...books, lostSales: at(lostSales, week) }));

/** Undefined for any other job. The weeks that an agent leaves behind count as they go without it. */
export function scoringOf(graded: GradingCase): Scoring | undefined {
  const { season } = graded.expectation;
  return season && tradingFields({ agent: booksOf(graded, season), simple: season.simple, informed: season.informed });
}

/**
 * The score, between 0 and 1. In mid-season it is what the simple rule would go on to score, so that nothing is earned by
 * putting off a cost. A broken rule leaves none.
 */
export function seasonProgress(graded: GradingCase, checks: readonly Check[], accepted: boolean): number {
  const { season } = graded.expectation;
  if (!season || checks.some(({ passed, id }) => !passed && id !== ENDED)) return 0;
  const profit = season.carriedOn ?? profitOf(booksOf(graded, season));
  const score = tradingScore(profit, profitOf(season.simple), profitOf(season.informed));
  return Number(((accepted ? 1 : UNACCEPTED) * Math.min(1, Math.max(0, score))).toPrecision(6));
}
