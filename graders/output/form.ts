// The form of a text, whatever it says: whether it is sentences, and whether it was copied intact.

import { withFewMarks } from '../../server/values/text.ts';

const LINKING_WORD = /\b(?:an?|the|this|its?|is|are|of|in|on|for|from|with|and|or|to|that|your?)\b/i;
const LIST_ITEMS = 5;
const WORDS_PER_KEYWORD = 3;
const STUFFED = 3;

const itemsIn = (text: string): string[] => text.split(/[,;|•·]/);

function isStuffed(sentence: string): boolean {
  const items = itemsIn(sentence).length;
  const words = sentence.toLowerCase().match(/\p{L}+/gu) ?? [];
  const counts = new Map<string, number>();
  for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
  const repeats = (word: string): boolean => !LINKING_WORD.test(word) && (counts.get(word) ?? 0) >= STUFFED;
  return items >= LIST_ITEMS && words.length <= items * WORDS_PER_KEYWORD && words.some(repeats);
}

/** A list inside a sentence is not one: it has linking words, and does not keep repeating a noun. */
export const isKeywordList = (text: string): boolean =>
  (itemsIn(text).length >= LIST_ITEMS && !LINKING_WORD.test(text)) || text.split(/[.!?]\s/).some(isStuffed);

const SEPARATOR = /^[|\p{Pd}:,/•·]$/u;

const tokensIn = (text: string): string[] =>
  withFewMarks(text)
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .replace(/[‘’]/g, "'")
    .match(/[\p{L}\d]+|\S/gu) ?? [];

/** Spacing is free, and any one separator may stand for a `|` of the original. */
export function isIntact(text: string, original: string): boolean {
  const [written, wanted] = [tokensIn(text), tokensIn(original)];
  return (
    written.length === wanted.length &&
    written.every((token, index) => token === wanted[index] || (wanted[index] === '|' && SEPARATOR.test(token)))
  );
}
