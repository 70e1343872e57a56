import type { JournalEntry } from './journal.ts';

/**
 * Makes a function that gives an index of a journal. Each entry is added once, so a look-up costs no more late in a job
 * than early. The index grows with its journal, so a caller copies what it means to keep.
 */
export function journalIndex<T>(
  empty: () => T,
  add: (index: T, entry: JournalEntry) => void,
): (journal: readonly JournalEntry[]) => T {
  const known = new WeakMap<readonly JournalEntry[], { index: T; length: number; last?: JournalEntry }>();
  return (journal) => {
    const was = known.get(journal);
    // A request that is undone takes its entries back.
    const { index, length } = was && journal[was.length - 1] === was.last ? was : { index: empty(), length: 0 };
    for (const entry of journal.slice(length)) add(index, entry);
    known.set(journal, { index, length: journal.length, last: journal.at(-1) });
    return index;
  };
}
