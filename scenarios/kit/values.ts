// Money, dates, colors and text, written as the store writes them.
export { formatContrast, fromHsl, hexContrast } from '../../server/values/color.ts';
export { type Cents, formatMoney, fromDecimal, percentOf, sum, toDecimal } from '../../server/values/money.ts';
export { compareText, fold, humanize, listOf, plural, signed, slug, unique } from '../../server/values/text.ts';
export {
  addDays,
  addMonths,
  DAY,
  formatDate,
  formatLongDate,
  fromLocal,
  HOUR,
  later,
  MINUTE,
  MONTHS,
  shortDate,
  toLocal,
  ZONE_NAMES,
} from '../../server/values/time.ts';
