import { wordsOf } from '../documents/values.ts';

const sentencesOf = (note: unknown): string[] =>
  String(note ?? '')
    .split(/[.!?;]\s|\n/)
    .map(wordsOf)
    .filter(Boolean);

/** Whether the note has all of the sentence's words in their order, among any others. */
function holds(note: unknown, sentence: string): boolean {
  const words = wordsOf(String(note ?? '')).split(' ');
  let from = 0;
  return sentence.split(' ').every((word) => {
    from = words.indexOf(word, from) + 1;
    return from > 0;
  });
}

/**
 * Whether a note still says what it did, apart from what the job itself takes out. It may be added to anywhere, and its
 * capitals, punctuation, line breaks and order of sentences are free.
 */
export const keepsNote = (before: unknown, expected: unknown, actual: unknown): boolean =>
  sentencesOf(before).every((sentence) => holds(actual, sentence) || !holds(expected, sentence));
