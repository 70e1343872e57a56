import { type Options, parse } from 'csv-parse/sync';

export const SEPARATORS = [',', ';', '\t', '|'];

/** A line that only names the separator, as Excel reads it. */
const SEPARATOR_LINE = /^"?sep=(.)"?\n/i;

/** A text's rows under one separator. */
export interface CsvReading {
  separator: string;
  rows: string[][];
}

/** The separators that a text may have, and the text without the line that names one. */
export function separatorsOf(whole: string): { separators: string[]; text: string } {
  const named = SEPARATOR_LINE.exec(whole)?.[1];
  return { separators: named ? [named] : SEPARATORS, text: whole.replace(SEPARATOR_LINE, '') };
}

/** Takes rows of any length and stray quotation marks. Throws a `CsvError` for a quoted cell that never ends. */
export const parseCsv = <Row = string[]>(text: string, separator: string, options?: Options): Row[] =>
  parse(text, {
    delimiter: separator,
    relax_column_count: true,
    relax_quotes: true,
    // Only a separator that is no white space may have spaces before a quotation mark.
    ltrim: separator !== '\t',
    ...options,
  }) as Row[];

/** Empty rows are left out, and cells are trimmed. Undefined if the text cannot be read with this separator. */
export function rowsOf(text: string, separator: string): string[][] | undefined {
  try {
    return parseCsv(text, separator)
      .map((cells) => cells.map((cell) => cell.trim()))
      .filter((cells) => cells.some(Boolean));
  } catch {
    return undefined;
  }
}

/** One for each separator that the text can be read with. */
export function readingsOf(whole: string): CsvReading[] {
  const { separators, text } = separatorsOf(whole);
  return separators.flatMap((separator) => {
    const rows = rowsOf(text, separator);
    return rows ? { separator, rows } : [];
  });
}

interface Header {
  separator: string;
  index: number;
  cells: string[];
  score: number;
}

/** The row that scores highest as a header, which also tells the separator. Of equals, the one nearest the top. */
export const findHeader = (readings: readonly CsvReading[], scoreOf: (cells: string[]) => number): Header | undefined =>
  readings
    .flatMap(({ separator, rows }) => rows.map((cells, index) => ({ separator, index, cells, score: scoreOf(cells) })))
    .sort((a, b) => b.score - a.score || a.index - b.index)[0];

/** Whether a row holds only figures and a word such as "Total". */
export function isTotals(cells: readonly string[]): boolean {
  const words = cells.filter((cell) => /\p{L}{2}/u.test(cell));
  return words.length === 1 && /^((grand |sub)?totals?|sum):?$/i.test(words[0] ?? '');
}
