import { type DecimalMark, plainDecimal } from '../../server/values/decimal.ts';
import { fold } from '../../server/values/text.ts';
import { Mistyped, readDate } from '../../server/values/typed.ts';
import { gistOf, termsOf, wordsOf } from '../output/words.ts';

/**
 * `money` is in dollars, `percent` is 12.5 for 12.5%, a `date` is `2027-03-04`, and a `boolean` is `yes` or `no`. An `id`
 * keeps its punctuation, and a `code` is its letters and digits, parted only where the right one is.
 */
export type ValueType = 'text' | 'id' | 'code' | 'integer' | 'number' | 'money' | 'percent' | 'date' | 'boolean';

export type Value = string | number;

/** How a cell or a field is read. */
export interface CellRule {
  /** As the instruction or the template gives it. */
  name: string;
  /** `text`, `id`, `code`, `integer`, `number`, `money`, `percent`, `date` or `boolean`. */
  type: ValueType;
  /** How far off a number may be, where the instruction leaves its rounding open. */
  within?: number;
  /** What it counts or measures, such as `kg` or `mugs`. These may follow its name and its numbers. */
  units?: string[];
  /** Other ways to write a value, such as `{ NS: ['Nova Scotia'] }`. */
  spellings?: Record<string, string[]>;
}

/** One file has one notation, so "1.250" cannot be a thousand in one cell and one in the next. */
export interface Notation {
  mark: DecimalMark;
  dayFirst: boolean;
}

export const isNumeric = (type: ValueType): boolean => ['integer', 'number', 'money', 'percent'].includes(type);

export const singular = (noun: string): string => noun.replace(/(?<=\p{L}{2})s$/u, '');

const DOLLARS = ['usd', '$', 'us$', 'dollar', 'usdollar'];
const PIECES = ['piece', 'pc', 'unit', 'item', 'each', 'ea', 'x', '×'];
const COUNTS_PIECES = /\b(?:pieces|pcs|units|quantity|qty)\b/;

/** Each in the singular, as `gistOf` writes it. A number's unit may be the last word of its name, as in "Lead time days". */
export function unitsOf({ name, type, units = [] }: CellRule): string[] {
  const words = wordsOf(name);
  const isPlain = type === 'integer' || type === 'number';
  return [
    ...units,
    ...(type === 'money' ? DOLLARS : []),
    ...(type === 'percent' ? ['%', 'percent', 'pct'] : []),
    ...(isPlain ? words.split(' ').slice(-1) : []),
    ...(isPlain && COUNTS_PIECES.test(words) ? PIECES : []),
  ].map((unit) => singular(gistOf(unit)));
}

/** Digits as a spreadsheet or a person groups them, or NaN. */
export const numberIn = (digits: string, mark: DecimalMark): number =>
  digits.endsWith(mark) ? Number.NaN : Number(plainDecimal(digits, mark, { spaced: true }));

/** A number with its sign and its unit, such as `-$1,250.50 USD` or `480 pcs`. With any other word it is NaN. */
function quantityIn(written: string, rule: CellRule, mark: DecimalMark): number {
  const text = written.replace(/^'/, '').replace(/[\uff01-\uff5e]/g, (wide) => wide.normalize('NFKC'));
  const [first, last] = [text.search(/(?<!\p{L})[.,]\d|\d/u), text.search(/\d\D*$/)];
  if (first < 0) return Number.NaN;
  const [before, after] = [text.slice(0, first), text.slice(last + 1)];
  const inBrackets = before.lastIndexOf('(') > before.lastIndexOf(')') && after.includes(')');
  const signs = before.match(/[\p{Pd}−+]/gu) ?? [];
  if (signs.length + Number(inBrackets) > 1 || /^\s*[\p{Pd}−]/u.test(after)) return Number.NaN;
  const units = unitsOf(rule);
  const isUnit = (words: string): boolean =>
    [words, ...(rule.type === 'money' ? [words.replace('$', '')] : [])]
      .map((each) => singular(gistOf(each)))
      .some((unit) => !unit || units.includes(unit));
  if (!isUnit(before.replace(/[−+]/, '')) || !isUnit(after)) return Number.NaN;
  const sign = inBrackets || (signs[0] ?? '+') !== '+' ? -1 : 1;
  const [, digits = '', power] = /^(.*?)(?:e([-+]?\d+))?$/i.exec(text.slice(first, last + 1)) ?? [];
  return sign * (power ? Number(`${numberIn(digits, mark)}e${power}`) : numberIn(digits, mark));
}

/** Binary fractions leave noise, as in 0.30000000000000004, which is no difference. */
export const isNear = (a: number, b: number, within = 0): boolean => Math.abs(a - b) <= within + 1e-7;

const WEEKDAYS = ['monday', 'tuesday', 'wednesday', 'thursday', 'friday', 'saturday', 'sunday'];
const IN_DIGITS = /^(\d{1,2})([/.-])(\d{1,2})\2(?:20)?(\d\d)$/;

/** Whether this can only be a date with its day first, which then settles the order for the others. */
export const isDayFirst = (written: string): boolean => Number(IN_DIGITS.exec(written)?.[1]) > 12;

/** 03/04/2027 is in March, as in the United States, and 03.04.2027 is in April, as where dots are used. */
function dateIn(written: string, dayFirst: boolean): string | undefined {
  const [, first, separator, second, year] = IN_DIGITS.exec(written) ?? [];
  const isTurned = dayFirst || isDayFirst(written) || (separator === '.' && Number(second) <= 12);
  const plain = written
    .replace(/[T ]00:00(?::00(?:\.0+)?)?Z?$/, '')
    .replace(/^([a-z]{3,5})\b\.?/i, (word, start) => WEEKDAYS.find((day) => day.startsWith(fold(start))) ?? word)
    .replace(/(?<=\d)(?:st|nd|rd|th)(?: of)?\b/i, '')
    .replace(/^(\d{1,2})[-/]([a-z]+)[-/]/i, '$1 $2 ')
    .replace(/,(?=\d)/, ', ')
    .replace(/^(\d{4})[.]?(\d\d)[.]?(\d\d)$/, '$1-$2-$3');
  try {
    return readDate(year ? `20${year}-${isTurned ? `${second}-${first}` : `${first}-${second}`}` : plain);
  } catch (error) {
    if (error instanceof Mistyped) return undefined;
    throw error;
  }
}

const YES_OR_NO = new Map(Object.entries({ true: 'yes', y: 'yes', 1: 'yes', false: 'no', n: 'no', 0: 'no' }));

/** No number or date is longer, and so no pattern for one meets a long text. */
const LONGEST_FIGURE = 60;

function spelledOut(written: string, type: ValueType): string {
  if (type === 'boolean') return YES_OR_NO.get(gistOf(written)) ?? gistOf(written);
  if (type === 'code') return gistOf(written).replaceAll(' ', '');
  if (type !== 'id') return gistOf(written);
  return fold(written)
    .replace(/^'?(?:# ?)?/, '')
    .replace(/\p{Pd}/gu, '-');
}

/** What is written, in one spelling, so that equal values are equal. Undefined if it is no value of the rule's type. */
export function valueIn(written: string, rule: CellRule, { mark, dayFirst }: Notation): Value | undefined {
  const { type, spellings = {} } = rule;
  const text = written.replace(/\s+/g, ' ').trim();
  if (type === 'date' || isNumeric(type)) {
    if (text.length > LONGEST_FIGURE) return undefined;
    const value = type === 'date' ? dateIn(text, dayFirst) : quantityIn(text, rule, mark);
    return Number.isNaN(value) ? undefined : value;
  }
  const said = spelledOut(text, type);
  const [usual] =
    Object.entries(spellings).find(([, all]) => all.some((each) => spelledOut(each, type) === said)) ?? [];
  return usual === undefined ? said : spelledOut(usual, type);
}

/** An expected value as `valueIn` gives it. */
export const expectedValue = (value: Value, rule: CellRule): Value | undefined =>
  isNumeric(rule.type) ? Number(value) : valueIn(String(value), rule, { mark: '.', dayFirst: false });

export const isBlank = (written: string): boolean => /^(?:|[-–—]|n\/?a|none|null)$/i.test(written);

/** After how many characters a code is parted. 7323.93 may be 732393, but not 732.393. */
const breaksIn = (code: string): number[] =>
  termsOf(code).map((_, index, terms) => terms.slice(0, index).join('').length);

function isPartedLike(written: string, value: Value, { spellings = {} }: CellRule): boolean {
  const fits = (right: string): boolean =>
    spelledOut(right, 'code') === spelledOut(written, 'code') &&
    breaksIn(written).every((at) => breaksIn(right).includes(at));
  return [String(value), ...(spellings[value] ?? [])].some(fits);
}

/** Whether a cell holds this value and nothing else. An empty value stands for a cell with nothing in it. */
export function holds(written: string, value: Value, rule: CellRule, notation: Notation): boolean {
  if (value === '') return isBlank(written);
  const found = valueIn(written, rule, notation);
  if (typeof found === 'number') return isNear(found, Number(value), rule.within);
  if (found === undefined || found !== expectedValue(value, rule)) return false;
  return rule.type !== 'code' || isPartedLike(written, value, rule);
}
