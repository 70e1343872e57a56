// What may fill a blank of approved wording.

import { formatMoney, fromDecimal } from '../../server/values/money.ts';
import { formatLongDate } from '../../server/values/time.ts';
import { datesIn, isDay } from './commitments.ts';
import { agrees, figuresIn, states, withPlainDigits } from './figures.ts';
import { tokenWordsOf } from './words.ts';

/** Words, any of several wordings, or a value that has many spellings: `24.50`, `2027-03-04` and `240 mm`. */
export type Blank = string | string[] | Value;
export type Value = { money: string } | { date: string } | { measure: string };

export const isValue = (blank: Blank): blank is Value => typeof blank === 'object' && !Array.isArray(blank);

/** One right way to write it. */
export function exampleOf(blank: Blank): string {
  if (!isValue(blank)) return [blank].flat()[0] ?? '';
  if ('money' in blank) return formatMoney(fromDecimal(blank.money));
  return 'date' in blank ? formatLongDate(blank.date).replace(/^\w+, /, '') : blank.measure;
}

function isSum(written: string, money: string): boolean {
  const [, digits] =
    /^(?:(?:US ?)?\$ ?|USD ?)?(\d{1,9}(?:,\d{3}){0,2}(?:\.\d\d)?)(?: ?(?:\$|USD|(?:US )?dollars))?$/i.exec(written) ??
    [];
  return !!digits && Number(digits.replaceAll(',', '')) === Number(money);
}

/** A weekday may stand beside the date, if it is the right one. */
function isDate(written: string, date: string): boolean {
  const found = datesIn(written).find((each) => isDay(each, date));
  if (!found) return false;
  const weekday = formatLongDate(date).toLowerCase().split(',')[0] ?? '';
  const rest = tokenWordsOf(`${written.slice(0, found.start)} ${written.slice(found.end)}`);
  return rest.every((word) => word === 'the' || (word.length >= 3 && weekday.startsWith(word)));
}

const BETWEEN_FIGURES = new Set(['about', 'approx', 'approximately', 'or', '≈', '~']);
const RANGE_OR_PRODUCT = /[-–*·]/;

/** The measure in one unit or in two, of which one may be roughly rounded. */
function isMeasure(written: string, measure: string): boolean {
  const [fact] = figuresIn(measure);
  const text = withPlainDigits(written);
  const [first, second, third] = figuresIn(text);
  if (!fact || !first || third || first.start > 0) return false;
  const figures = second ? [first, second] : [first];
  const gap = second ? text.slice(first.end, second.start) : '';
  return (
    first.text !== second?.text &&
    !RANGE_OR_PRODUCT.test(gap) &&
    tokenWordsOf(text.slice((second ?? first).end)).length === 0 &&
    tokenWordsOf(gap).every((word) => BETWEEN_FIGURES.has(word)) &&
    figures.every((each) => agrees(each, fact)) &&
    figures.some((each) => states(each, fact))
  );
}

const EMPHASIS = /(?<=\S)[*_]|[*_](?=\S)/g;

/** Whether these words, and nothing beside them, spell the value. */
export function spells(words: string, value: Value): boolean {
  const written = words.replace(EMPHASIS, '').replace(/\s+/g, ' ');
  if ('measure' in value) return isMeasure(written, value.measure);
  const unquoted = written.replace(/["”]$/, '');
  return 'money' in value ? isSum(unquoted, value.money) : isDate(unquoted, value.date);
}
