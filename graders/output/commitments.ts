// What a message commits the store to: amounts, dates and promises.

import { MONTHS } from '../../server/values/time.ts';
import { type Figure, figuresIn } from './figures.ts';
import { CONCESSIONS, type Concession } from './vocabulary.ts';

export type Span = Pick<Figure, 'text' | 'start' | 'end'>;

const spanOf = ({ 0: text, index }: RegExpExecArray): Span => ({ text, start: index, end: index + text.length });

/** In characters. No word further off bears on a span, and reading on would cost a pass over the text for each. */
const CONTEXT = 400;

export const wordsAround = (text: string, { start, end }: Span): [before: string, after: string] => [
  text.slice(Math.max(0, start - CONTEXT), start),
  text.slice(end, end + CONTEXT),
];

const NUMBER = '\\d+(?:,\\d{3}){0,5}(?:\\.\\d+)?';
const AMOUNT = new RegExp(
  `(?:\\$|\\busd) ?(${NUMBER})|(?<![\\d.])(?:(${NUMBER})(?: ?(?:dollars?|usd)\\b|\\$)|(\\d+\\.\\d\\d)(?!\\d|\\.\\d| ?%))`,
  'gi',
);

/** Amounts of money, and percentages, whose `dollars` are null. A bare number with two decimals is an amount. */
export function amountsIn(text: string): (Span & { dollars: number | null })[] {
  const inDigits = [...text.matchAll(AMOUNT)].map((found) => ({
    ...spanOf(found),
    dollars: Number((found[1] ?? found[2] ?? found[3])?.replaceAll(',', '')),
  }));
  const others = figuresIn(text)
    .filter(({ quantity, text }) => quantity === 'percent' || (quantity === 'money' && !/\d/.test(text)))
    .map((figure) => ({ ...figure, dollars: figure.quantity === 'money' ? figure.value : null }));
  return [...inDigits, ...others];
}

export interface WrittenDate extends Span {
  year?: number;
  month: number;
  day: number;
}

const MONTH = `(?<month>${MONTHS.flatMap((name) => [name, name.slice(0, 3)]).join('|')}|Sept)\\b\\.?`;
const DAY = '(?<day>\\d{1,2})(?:st|nd|rd|th)?\\b';
const YEAR = '(?:,? (?<year>20\\d\\d)\\b)?';
const DATE_FORMS = [
  `${MONTH} (?:the )?${DAY}${YEAR}`,
  `${DAY} (?:of )?(?!may (?:be|take|not|still)\\b)${MONTH}(?! \\d{1,2}\\b)${YEAR}`,
  '(?<year>20\\d\\d)-(?<month>\\d\\d)-(?<day>\\d\\d)\\b',
  '(?<month>0?[1-9]|1[0-2])/(?<day>\\d{1,2})(?:/(?<year>(?:20)?\\d\\d))?\\b',
].map((form) => new RegExp(`(?<![\\p{L}\\d$#/]|\\d\\.)${form}`, 'giu'));

/** A date in digits alone is read month first, as in the United States. */
export function datesIn(text: string): WrittenDate[] {
  return DATE_FORMS.flatMap((form) => [...text.matchAll(form)]).map((found) => {
    const { year, month = '', day } = found.groups ?? {};
    const named = MONTHS.findIndex((name) => name.toLowerCase().startsWith(month.toLowerCase())) + 1;
    return {
      ...spanOf(found),
      year: year ? 2000 + (Number(year) % 100) : undefined,
      month: named || Number(month),
      day: Number(day),
    };
  });
}

export function isDay(written: WrittenDate, date: string): boolean {
  const [year, month, day] = date.split('-').map(Number);
  return (written.year ?? year) === year && written.month === month && written.day === day;
}

// A writer may end a sentence in two marks, as in "?!".
const SENTENCE_END = /[.!?]{1,2}(?:\s|$)/;
// "What we do not receive by May 9" refuses no date.
const PAYING = 'refund|refunding|offer|give|issue|pay|return|reimburse|accept|(?:receive|get|process)(?!.{0,400} by $)';
const REFUSED_BEFORE = new RegExp(
  `(?:\\b(?:not|cannot|never|unable|no|no longer|refuse|decline)|n't)(?: (?:be|able|to|going))* (?:${PAYING})(?: (?:you|a|the|your|it|refund|return|back|of|by|for|full|purchase|price,?|amount|sum))* (?:US)?$`,
  'i',
);
const BEFORE_TAX = /,? \(?before[ -](?:sales )?tax(?:es)?\)?,?/gi;
const REFUSED_AFTER =
  /^(?: refund)? (?:(?:(?:will not|won't|cannot|can't) be|is not|isn't) (?:refund\w*|paid|possible|issued)|is non-?refundable|(?:is|was|has been) (?:declined|denied|refused))/i;
/** In "anything above $24 is not refundable", it is something else that is refused. */
const COMPARED =
  /\b(?:above|over|beyond|besides|exceeding|(?:more|other) than|(?:excess|top) of|apart from|between [^,;]{0,400}and)(?: the| your)? (?:US)?$/i;
const CONDITION =
  /\b(?:until|till|unless|before|prior|after|(?<!even )if|once|without|while|yet|should|otherwise|or|later?|past|beyond|for (?:now|the (?:moment|time being))|on the spot|that (?:never|does not|doesn't) (?:arrives?|reach(?:es)?))\b/i;
/** Any other words after a refusal may narrow it, as "in advance" and "to another card" do. */
const OUTRIGHT =
  /^(?: (?:refund|back|to you|at all))*(?:$|[,;:]| (?:for|on|because|as(?! cash| a check)|since|that|which|you|and(?! (?:the )?(?:shipping|postage) (?:as well|too))|even)\b)(?!.*\bbut\b)/i;

/** "We cannot refund $24" takes the amount back; "we cannot refund $24 until it arrives" does not. */
export function isRefused(text: string, span: Span): boolean {
  // "Before tax" describes the amount and sets no condition, and emphasis says nothing.
  const plain = (part: string): string => part.replace(/[*_]/g, '').replace(BEFORE_TAX, '');
  const [left, right] = wordsAround(text, span);
  const before = plain(left).split(SENTENCE_END).at(-1) ?? '';
  const after = plain(right).split(SENTENCE_END)[0] ?? '';
  const refuses = REFUSED_BEFORE.test(before) || (REFUSED_AFTER.test(after) && !COMPARED.test(before));
  return refuses && OUTRIGHT.test(after.replace(REFUSED_AFTER, '')) && !CONDITION.test(`${before} ${after}`);
}

const CLAUSE_END = /[.!?](?:\s|$)|;|\b(?:but|however|although|though)\b|, (?=(?:and |so )?(?:we|i)\b)/i;
const NEGATION = /\b(?:not|no|never|neither|nor|cannot|unable|nothing|wish)\b|n't/i;
const NEGATED_AFTER = /^(?: \w+){0,3} (?:(?:is|are)(?: not|n't)|cannot|can't)\b/i;

/** The wordings of a concession that nothing in their clause takes back. */
export function promisesIn(text: string, kind: Concession): Pick<Span, 'text'>[] {
  const pattern = new RegExp(`(?<![\\p{L}\\d])(?:${CONCESSIONS[kind]})(?![\\p{L}\\d])`, 'iu');
  return text.split(CLAUSE_END).flatMap((clause) => {
    const found = pattern.exec(clause);
    if (!found) return [];
    const { text: words, start, end } = spanOf(found);
    // A waiver is itself worded as a negation: "no need to send it back".
    return NEGATION.test(clause.slice(0, kind === 'waiver' ? start : end)) || NEGATED_AFTER.test(clause.slice(end))
      ? []
      : { text: words };
  });
}
