// Three ways to cut a text into words, from the most lenient to the strictest. Each overlooks what the next one sees.

import { fold, withFewMarks } from '../../server/values/text.ts';

/** Letters and digits alone, so that case, accents, spacing and punctuation are free. */
export const wordsOf = (text: string): string =>
  (fold(withFewMarks(text).normalize('NFKC')).match(/[\p{L}\d]+/gu) ?? []).join(' ');

const PUNCTUATION = /[\s.,;:!'"‘’“”()/#*_|`•·\p{Pd}\u00ad\u200b\ufeff]+/u;

/** Like `wordsOf`, but a sign that can change the meaning is kept: "Portugal?", "[Portugal]", a word struck through. */
export const termsOf = (text: string): string[] =>
  fold(
    withFewMarks(text)
      .normalize('NFKD')
      .replace(/[\u0334-\u0338]/g, '~'),
  )
    .replaceAll('&', ' and ')
    .split(PUNCTUATION)
    .filter(Boolean);

/** What a text says, whatever its spacing and punctuation. Two numbers stay apart, since 4-8 is not 48. */
export const gistOf = (text: string): string =>
  termsOf(text)
    .join(' ')
    .replace(/(?<!\d) | (?!\d)/g, '');

/** A word, a number or a sign, with its place in the text. */
export interface Token {
  /** In lower case, without accents or apostrophes. */
  word: string;
  start: number;
  end: number;
}

const TOKEN = new RegExp(
  [
    '[Cc][Aa][Nn] [Nn][Oo][Tt](?!\\p{L})',
    // A mark that cuts a negation off from its verb: "We cannot. Refund it."
    "(?<=(?:[Nn][Oo][Tt]|[Nn]['’][Tt]) ?)[.!:;,…—]",
    // The marks that strike a letter through are no accents.
    "\\p{L}(?:\\p{L}|(?![\\u0334-\\u0338])\\p{M}|['’](?=\\p{L}))*",
    '(?:(?<![\\p{L}\\d.])\\.)?\\d+(?:[.,]\\d+)*',
    // A dash that is a minus sign.
    '(?<![\\p{L}\\d])[-–](?=[$\\d])',
    // Asterisks that read as a rating.
    '\\*{4,10}|(?:\\* ){3,9}\\*',
    '[^\\s.,;:!…\'"/\\\\*#@•·|\\p{Pd}\\p{Pc}\\p{Ps}\\p{Pe}\\p{Pi}\\p{Pf}′″\\u200b\\u200c\\u200d\\ufe0f]',
  ].join('|'),
  'gu',
);

const SAME_AS = new Map([
  ['&', 'and'],
  ["can't", 'cannot'],
  ['can not', 'cannot'],
  ["don't", 'do not'],
  ["we'll", 'we will'],
  ["we're", 'we are'],
  ["i'm", 'i am'],
]);

/** What a text says. Spacing and punctuation are left out, but a question mark or any other sign counts as a word. */
export function tokensOf(text: string): Token[] {
  return [...text.matchAll(TOKEN)].flatMap(({ 0: written, index: start }) => {
    const plain = fold(written).replaceAll('’', "'");
    const words = (SAME_AS.get(plain) ?? plain.replaceAll("'", '')).split(' ');
    return words.map((word) => ({ word, start, end: start + written.length }));
  });
}

export const tokenWordsOf = (text: string): string[] => tokensOf(text).map(({ word }) => word);
