// Finds wording with blanks in a text, word by word.

import { splitAtBlanks } from '../../server/values/blanks.ts';
import { unique } from '../../server/values/text.ts';
import { type Blank, isValue, spells } from './blanks.ts';
import { type Token, tokenWordsOf } from './words.ts';

export interface Passage {
  text: string;
  tokens: readonly Token[];
}

/** Where a phrase that starts at this token can end. None if it does not start there. */
export type Phrase = (passage: Passage, from: number) => number[];

/** In tokens. "9 1/2 inches (about 240 mm)" has seven. */
const LONGEST_VALUE = 10;

/** Whether more than a comma parts this token from the one before, such as a dash or a line break. */
export const standsApart = ({ text, tokens }: Passage, at: number): boolean =>
  /[^, *_]/.test(text.slice(tokens[at - 1]?.end, tokens[at]?.start));

export function literal(text: string): Phrase {
  const words = tokenWordsOf(text);
  return ({ tokens }, from) =>
    words.every((word, index) => tokens[from + index]?.word === word) ? [from + words.length] : [];
}

export const anyOf =
  (phrases: readonly Phrase[]): Phrase =>
  (passage, from) =>
    phrases.flatMap((phrase) => phrase(passage, from));

export function phraseOfBlank(blank: Blank): Phrase {
  if (!isValue(blank)) return anyOf([blank].flat().map(literal));
  return ({ text, tokens }, from) =>
    tokens.slice(from, from + LONGEST_VALUE).flatMap(({ end }, index, [first]) => {
      // The mark for inches is punctuation, so it is in no token.
      const inches = /["”″]/.test(text[end] ?? '') ? 1 : 0;
      return spells(text.slice(first?.start, end + inches), blank) ? from + index + 1 : [];
    });
}

/** `blankNamed` says what may stand in each of the wording's blanks. */
export function phraseOf(wording: string, blankNamed: (name: string) => Phrase): Phrase {
  const parts = splitAtBlanks(wording).map((part, index) => (index % 2 === 0 ? literal(part) : blankNamed(part)));
  return (passage, from) => {
    let ends = [from];
    for (const part of parts) {
      ends = ends.flatMap((end) => part(passage, end));
      if (ends.length === 0) break;
      if (ends.length > 1) ends = unique(ends);
    }
    return ends;
  };
}
