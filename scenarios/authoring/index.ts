// What `shopdrill/scenario` exports: all that a scenario outside this package is written with.
/// <reference types="node" preserve="true" />
export type { Allowances } from '../../graders/parts.ts';
export type { Limit } from '../../server/store/desk/figures.ts';
export type { Need } from '../../server/store/desk/records.ts';
export { type Cents, formatMoney, fromDecimal, percentOf, sum, toDecimal } from '../../server/values/money.ts';
export { listOf, plural, signed } from '../../server/values/text.ts';
export {
  addDays,
  DAY,
  formatLongDate,
  fromLocal,
  HOUR,
  type Instant,
  later,
  MINUTE,
  toLocal,
} from '../../server/values/time.ts';
export * as documents from '../kit/documents.ts';
export * as escalations from '../kit/escalations.ts';
export * from '../kit/index.ts';
export * as orders from '../kit/orders.ts';
export * as people from '../kit/people.ts';
export * as pictures from '../kit/pictures.ts';
export * as stockroom from '../kit/stockroom.ts';
