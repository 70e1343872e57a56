export {
  marginsOf,
  profitOf,
  shortfallOf,
  tradingFields,
  tradingScore,
  type WeekBooks,
  weekProfit,
} from '../../../server/store/trading/demand/books.ts';
export { informed, reference } from './optimizer.ts';
export { COVER_WEEKS, idle, RECENT_WEEKS, simple } from './simple.ts';
export { openingView, type Played, simulate } from './simulation.ts';
export type { Decisions, Policy, SentOrder, View } from './view.ts';
