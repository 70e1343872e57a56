import { expect, test } from 'vitest';
import { journalIndex } from '../../../server/engine/journal-index.ts';

function counting() {
  const read = [];
  const summariesIn = journalIndex(
    () => [],
    (index, { summary }) => {
      index.push(summary);
      read.push(summary);
    },
  );
  return { read, summariesIn, journal: [{ summary: 'a' }, { summary: 'b' }] };
}

test('an index follows its journal, and reads each entry once', () => {
  const { read, summariesIn, journal } = counting();
  expect(summariesIn(journal)).toEqual(['a', 'b']);
  journal.push({ summary: 'c' });
  expect(summariesIn(journal)).toEqual(['a', 'b', 'c']);
  expect(read).toEqual(['a', 'b', 'c']);
});

test('an entry that was taken back leaves the index, also when another has taken its place', () => {
  const { summariesIn, journal } = counting();
  summariesIn(journal);
  journal[1] = { summary: 'c' };
  expect(summariesIn(journal)).toEqual(['a', 'c']);
  journal.length = 1;
  expect(summariesIn(journal)).toEqual(['a']);
});

test("a fork's entries stay out of its parent's index", () => {
  const { summariesIn, journal } = counting();
  summariesIn(journal);
  expect(summariesIn([...journal, { summary: 'c' }])).toEqual(['a', 'b', 'c']);
  expect(summariesIn(journal)).toEqual(['a', 'b']);
});
