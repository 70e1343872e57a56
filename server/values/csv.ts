import { parse } from 'csv-parse/sync';

export const SEPARATORS = [',', ';', '\t', '|'];

/** A line that only names the separator, as Excel reads it. */
export const SEPARATOR_LINE = /^"?sep=(.)"?\n/i;

/** The text's rows under each separator that it can be read with. Empty rows are left out, and cells are trimmed. */
export function readingsOf(text: string): string[][][] {
  const named = SEPARATOR_LINE.exec(text)?.[1];
  const options = { relax_column_count: true, relax_quotes: true };
  return (named ? [named] : SEPARATORS).flatMap((delimiter) => {
    try {
      // A tab that separates empty cells is no white space to trim.
      const lines: string[][] = parse(text.replace(SEPARATOR_LINE, ''), {
        ...options,
        delimiter,
        ltrim: delimiter !== '\t',
      });
      return [lines.map((line) => line.map((cell) => cell.trim())).filter((line) => line.some(Boolean))];
    } catch {
      return [];
    }
  });
}

/** Whether a row holds only figures and a word such as "Total". */
export function isTotals(cells: readonly string[]): boolean {
  const words = cells.filter((cell) => /\p{L}{2}/u.test(cell));
  return words.length === 1 && /^((grand |sub)?totals?|sum):?$/i.test(words[0] ?? '');
}
