import { z } from 'zod';

const tooLong = (limit: number): string => `Use at most ${limit.toLocaleString('en-US')} characters.`;

/** JSON can carry half of a surrogate pair, but no page or file can show it or send it back. */
const isWhole = (text: string): boolean => !/\p{Cs}/u.test(text);
const BROKEN = 'Remove the broken character, such as half of an emoji.';

/** Free text. Browsers send line breaks as CRLF; the store keeps LF, so that saving a form unchanged changes nothing. */
export const paragraphs = (limit: number): z.ZodString =>
  z
    .string('Enter text.')
    .overwrite((text) => text.replace(/\r\n?/g, '\n').trim())
    .max(limit, tooLong(limit))
    .regex(/^(?:\P{Cc}|[\n\t])*$/u, 'Remove the control characters.')
    .refine(isWhole, BROKEN);

export const line = (limit: number): z.ZodString =>
  z
    .string('Enter text.')
    .trim()
    .max(limit, tooLong(limit))
    .regex(/^\P{Cc}*$/u, 'Use one line, without control characters.')
    .refine(isWhole, BROKEN);

export const requiredLine = (limit: number): z.ZodString => line(limit).min(1, 'This cannot be blank.');

export function wholeNumber(low: number, high: number): z.ZodInt {
  const help = `Enter a whole number from ${low.toLocaleString('en-US')} to ${high.toLocaleString('en-US')}.`;
  // Adding 0 turns -0 into 0, which would otherwise count as a change.
  return z
    .int(help)
    .min(low, help)
    .max(high, help)
    .overwrite((number) => number + 0);
}

/** No script puts more than 30 marks on one letter, and normalizing a longer run takes quadratic time. */
export const withFewMarks = (text: string): string => text.replace(/\p{M}(?<=\p{M}{31})/gu, '');

/** Lower case without accents: what searches compare. */
export const fold = (text: string): string =>
  (/^[ -~]*$/.test(text) ? text : withFewMarks(text).normalize('NFD').replace(/\p{M}/gu, '')).toLowerCase();

/** Lower case with its accents, by which Rose and Rosé are two names. */
export const caseless = (text: string): string =>
  (/^[ -~]*$/.test(text) ? text : withFewMarks(text).normalize('NFC')).toLowerCase();

export const slug = (text: string): string =>
  fold(text)
    .replace(/[^a-z0-9]+/g, '-')
    .replace(/^-|-$/g, '');

const digitsOf = (phone: string): string => phone.replace(/\D/g, '').replace(/^0+/, '');

/** Either may have the country's code or lack it. */
function hasPhone(text: string, digits: string): boolean {
  const numbers = (text.match(/\d[\d ()./-]*/g) ?? []).map(digitsOf);
  return numbers.some((each) => each.includes(digits) || (each.length >= 9 && digits.endsWith(each)));
}

/**
 * A search finds a record when each of its words is somewhere in the record's texts. A phone number is found however
 * either side writes it.
 */
export function searchFor(query: string | undefined): (texts: () => readonly (string | null)[]) => boolean {
  const words = fold(query ?? '')
    .split(/\s+/)
    .filter(Boolean);
  const digits = /^[\d\s+()./-]+$/.test(query ?? '') ? digitsOf(query ?? '') : '';
  return (texts) => {
    if (words.length === 0) return true;
    const haystack = fold(texts().join('\n'));
    return words.every((word) => haystack.includes(word)) || (digits.length >= 7 && hasPhone(haystack, digits));
  };
}

/** A fixed collation, so that order does not follow the machine's locale. */
export const compareText: (a: string, b: string) => number = new Intl.Collator('en-US', { numeric: true }).compare;

/** A count with its noun, such as `3 mugs`. */
export const plural = (count: number, noun: string, many = `${noun}s`): string =>
  `${count.toLocaleString('en-US')} ${count === 1 ? noun : many}`;

/** `a, b and c` */
export const listOf = (items: readonly string[], word = 'and'): string =>
  items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} ${word} ${items.at(-1)}`;

/** `a, b and 3 more` */
export const listOfFirst = (items: readonly string[], most = 5): string =>
  listOf(items.length > most ? [...items.slice(0, most), `${items.length - most} more`] : items);

/** A pattern that matches just this text. Node 20 has no `RegExp.escape`. */
export const escapeRegExp = (text: string): string => text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');

/** `compareAt` and `quality_control` become `Compare at` and `Quality control`. */
export function humanize(name: string): string {
  const words = name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replaceAll('_', ' ')
    .toLowerCase();
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** With a plus sign if it is above zero. */
export const signed = (number: number): string => (number > 0 ? `+${number}` : String(number));

export const unique = <T>(items: readonly T[]): T[] => [...new Set(items)];

/** Tags differ by more than letter case. */
export const distinctTags = (tags: readonly string[]): string[] =>
  tags.filter((each, index) => tags.findIndex((other) => fold(other) === fold(each)) === index);

/** At most `limit` characters. It is a copy, since a slice would keep the whole text in memory. */
export const shorten = (text: string, limit: number): string =>
  text.length <= limit ? text : Buffer.from(`${text.slice(0, limit - 1).replace(/\p{Cs}$/u, '')}…`).toString();

export const withoutEndSlashes = (path: string): string => path.replace(/(?<!\/)\/+$/, '');
