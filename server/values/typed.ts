import { plainDecimal } from './decimal.ts';
import { formatLongDate, MONTHS } from './time.ts';

// What people type into fields. Each reader returns the value or throws a `Mistyped` that says how to mend it.

export class Mistyped extends Error {}

const tidy = (text: string): string => text.trim().replace(/^[−–]/, '-');

export const withoutDollars = (text: string): string => text.replace(/^(US)?\$|(USD|\$)$/gi, '').trim();

/** Digits with at most one point, which does not come last. */
export const isDecimal = (text: string): boolean => /^(\d+|\d*\.\d+)$/.test(text);

/** A comma before at most two digits cannot group thousands. */
const withDecimalPoint = (text: string): string => text.replace(/^(\d+),(\d{1,2})$/, '$1.$2');

/** `$1,250.5` and `12,50` become `1250.5` and `12.50`. */
export function readAmount(typed: string): string {
  const text = withoutDollars(tidy(typed));
  const plain = plainDecimal(withDecimalPoint(text), '.') ?? '';
  if (!/^(\d+(\.\d{0,2})?|\.\d{1,2})$/.test(plain)) throw new Mistyped('Enter an amount such as 12.50.');
  return plain.replace(/^\./, '0.').replace(/\.$/, '');
}

export function readInteger(typed: string): number {
  const [, sign, digits = ''] = /^([+-]?)\s*(.*)$/s.exec(tidy(typed)) ?? [];
  const plain = plainDecimal(digits, '.');
  if (!plain || plain.includes('.')) throw new Mistyped('Enter a whole number.');
  return Number(`${sign}${plain}`) || 0;
}

export function readPercent(typed: string): number {
  const text = withDecimalPoint(tidy(typed).replace(/%$/, '').trimEnd());
  if (!isDecimal(text)) throw new Mistyped('Enter a percentage such as 15.');
  return Number(text);
}

const pad = (number: number | string): string => String(number).padStart(2, '0');

function dateParts(text: string): [year: number, month: number, day: number] | undefined {
  const iso = /^(\d{4})[-/](\d{1,2})[-/](\d{1,2})$/.exec(text);
  if (iso) return [Number(iso[1]), Number(iso[2]), Number(iso[3])];
  const slashed = /^(\d{1,2})[/.-](\d{1,2})[/.-](\d{4})$/.exec(text);
  if (slashed) {
    const [first, second, year] = slashed.slice(1).map(Number) as [number, number, number];
    if (MONTHS[first - 1] && MONTHS[second - 1] && first !== second) {
      throw new Mistyped(`${text} could be in ${MONTHS[first - 1]} or ${MONTHS[second - 1]}. Write it as YYYY-MM-DD.`);
    }
    return first > 12 ? [year, second, first] : [year, first, second];
  }
  const worded = /^(?:[a-z]+day,? )?(?:([a-z]{3,})\.? (\d{1,2})|(\d{1,2}) ([a-z]{3,})\.?),? (\d{4})$/.exec(
    text.toLowerCase(),
  );
  const month = MONTHS.findIndex((name) => name.toLowerCase().startsWith(worded?.[1] ?? worded?.[4] ?? '?'));
  return worded && month >= 0 ? [Number(worded[5]), month + 1, Number(worded[2] ?? worded[3])] : undefined;
}

/** Returns `2027-03-04`. */
export function readDate(typed: string): string {
  const parts = dateParts(typed.trim());
  if (!parts) throw new Mistyped('Enter a date as YYYY-MM-DD.');
  const [year, month, day] = parts;
  const date = `${year}-${pad(month)}-${pad(day)}`;
  if (!new Date(Date.UTC(year, month - 1, day)).toISOString().startsWith(date))
    throw new Mistyped(`${typed.trim()} is not in the calendar.`);
  const named = /^[a-z]+day/i.exec(typed.trim())?.[0];
  const [weekday = ''] = formatLongDate(date).split(',');
  if (named && named.toLowerCase() !== weekday.toLowerCase())
    throw new Mistyped(`${date} is a ${weekday}, not a ${named}.`);
  return date;
}

/** Returns `14:30`, or `24:00` for the end of the day. */
export function readTime(typed: string): string {
  const [, hours, minutes = '00', half] =
    /^(\d{1,2})(?::(\d\d)(?::00)?)?\s*(?:([ap])\.?m\.?)?$/i.exec(typed.trim()) ?? [];
  const hour = Number(hours);
  if (typed.trim() === hours && hour >= 1 && hour <= 12) {
    throw new Mistyped(`${hours} could be ${hour} AM or ${hour} PM. Write it as HH:MM.`);
  }
  const time = `${pad(half ? (hour % 12) + (half.toLowerCase() === 'p' ? 12 : 0) : hour)}:${minutes}`;
  if (hours === undefined || Number(minutes) > 59 || time > '24:00' || (half && (hour < 1 || hour > 12))) {
    throw new Mistyped('Enter a time such as 09:00 or 5:30 PM.');
  }
  return time;
}
