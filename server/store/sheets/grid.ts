import { CsvError, type Options } from 'csv-parse/sync';
import { invalid, Refusal } from '../../engine/refusal.ts';
import { findHeader, isTotals, parseCsv, separatorsOf } from '../../values/csv.ts';
import { decodeText, doubtAbout, wordsAround, wrongEncoding } from '../../values/encoding.ts';
import { withFewMarks } from '../../values/text.ts';
import { type ColumnNames, renamer } from './column-names.ts';
import { knownNamesIn, unknownLayout } from './layouts.ts';
import { cut, type Notes, quoted } from './sheet.ts';

export const MAX_SHEET_MEGABYTES = 15;
export const MAX_SHEET_BYTES = MAX_SHEET_MEGABYTES * 1024 * 1024;
const MAX_ROWS = 250_000;
const MAX_COLUMNS = 2000;
/** A pattern overflows its stack on a text of some millions of characters. */
const MAX_CELL = 600_000;
/** How far down the header may be. */
const HEAD = { rows: 30, characters: 100_000 };

export interface GridRow {
  number: number;
  cells: readonly string[];
}

export interface Grid {
  separator: string;
  header: GridRow;
  rows: GridRow[];
}

const refuse = (message: string): Refusal => invalid({ '': message });

export const tooLarge = (): Refusal =>
  new Refusal('PAYLOAD_TOO_LARGE', `The file is larger than the limit of ${MAX_SHEET_MEGABYTES} MB.`);

function textOf(bytes: Buffer): string {
  if (bytes.length > MAX_SHEET_BYTES) throw tooLarge();
  if (/^(504b0304|d0cf11e0)/.test(bytes.toString('hex', 0, 4))) {
    throw refuse('The file is a workbook or an archive, not a CSV file. Unpack it, or save it as CSV.');
  }
  const text = decodeText(bytes);
  if (text === undefined) throw refuse('The file is not text: it holds NUL bytes. From a spreadsheet, save it as CSV.');
  if (text.trim() === '') throw refuse('The file is empty.');
  const wrong = wrongEncoding(bytes, text);
  if (wrong) throw refuse(`The file ${wrong}`);
  return withFewMarks(text);
}

/** Shows a person how the first doubtful letters were read. */
function flagLetters(bytes: Buffer, rows: readonly GridRow[], notes: Notes): void {
  const { letters, advice } = doubtAbout(bytes);
  const isDoubtful = (cell: string): boolean => letters.test(cell);
  const row = rows.find(({ cells }) => cells.some(isDoubtful));
  const cell = row?.cells.find(isDoubtful);
  if (row && cell) notes.warn(row.number, null, advice(quoted(wordsAround(cell, cell.search(letters)))));
}

/**
 * Closes each quoted cell at its end. The parser takes `"a" ,` for a cell with quotation marks in it, and for each cell
 * such as `"a" b` it does work in proportion to the longest cell so far.
 */
function withWholeQuotes(text: string, separator: string): string {
  const end = `\\n\\u${separator.charCodeAt(0).toString(16).padStart(4, '0')}`;
  const start = new RegExp(`(?<![^${end}])[^\\S${end}]*"`, 'g');
  const rest = new RegExp(`[^${end}]*`, 'y');
  const parts: string[] = [];
  let copied = 0;
  for (let found = start.exec(text); found; found = start.exec(text)) {
    const opens = start.lastIndex - 1;
    let closes = text.indexOf('"', opens + 1);
    while (closes >= 0 && text[closes + 1] === '"') closes = text.indexOf('"', closes + 2);
    if (closes < 0) break;
    rest.lastIndex = closes + 1;
    const after = rest.exec(text)?.[0].trimEnd();
    const cell = text.slice(opens, closes + 1);
    parts.push(text.slice(copied, found.index), after ? `""${cell}"${after.replaceAll('"', '""')}"` : cell);
    copied = start.lastIndex = rest.lastIndex;
  }
  return parts.join('') + text.slice(copied);
}

const rowsIn = (text: string, separator: string, options: Options): string[][] =>
  parseCsv(withWholeQuotes(text, separator), separator, { ...options, record_delimiter: '\n' });

/** The row near the top, and the separator, that give the most names of columns. With too few, the fullest row. */
function headerIn(text: string, separators: readonly string[], names?: ColumnNames) {
  const start = text.slice(0, HEAD.characters);
  const options = { to: HEAD.rows, skip_records_with_error: true };
  const readings = separators.map((separator) => ({ separator, rows: rowsIn(start, separator, options) }));
  const rename = renamer(names);
  const best = findHeader(readings, (cells) => knownNamesIn(cells.map(rename)));
  const known = !!best && best.score >= 2;
  const header = known ? best : findHeader(readings, (cells) => cells.filter((cell) => cell.trim()).length);
  if (!header) throw unknownLayout([start]);
  const below = readings.find(({ separator }) => separator === header.separator)?.rows.slice(header.index + 1) ?? [];
  return { ...header, cells: header.cells.map((cell) => cell.trim()), known, below };
}

/** A file's columns, each with its first value, whatever the layout. */
export function columnsIn(bytes: Buffer): { name: string; example: string }[] {
  const { separators, text } = separatorsOf(textOf(bytes));
  const { cells, below } = headerIn(text, separators);
  return cells.map((name, at) => ({ name, example: below.map((row) => row[at]?.trim()).find(Boolean) ?? '' }));
}

function commonest(numbers: readonly number[]): number | undefined {
  const counts = new Map<number, number>();
  for (const number of numbers) counts.set(number, (counts.get(number) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1] || a[0] - b[0])[0]?.[0];
}

/** A file's header and the rows below it that hold anything, with their cells trimmed. */
export function readGrid(bytes: Buffer, notes: Notes, names?: ColumnNames): Grid {
  const { separators, text } = separatorsOf(textOf(bytes));
  const { separator, index, known, cells: found } = headerIn(text, separators, names);
  if (!known) throw unknownLayout(found);
  let lines: string[][];
  try {
    lines = rowsIn(text, separator, { to: MAX_ROWS + 1 });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw refuse(`Row ${Number(error.records) + 1} opens a quotation mark that is never closed. Is the file cut off?`);
  }
  if (lines.length > MAX_ROWS)
    throw refuse(`The file has more than the limit of ${MAX_ROWS.toLocaleString('en-US')} rows.`);

  const tidy = (cell: string, row: number): string => {
    const trimmed = cell.trim();
    if (trimmed.length <= MAX_CELL) return trimmed;
    notes.warn(row, null, `Only the first ${MAX_CELL.toLocaleString('en-US')} characters of a cell are read.`);
    return cut(trimmed, MAX_CELL);
  };
  const [header, ...below] = lines
    .map((cells, at) => ({ number: at + 1, cells: cells.map((cell) => tidy(cell, at + 1)) }))
    .slice(index)
    .filter(({ cells }) => cells.some(Boolean) && cells[0] !== '```');
  if (!header || below.length === 0) throw refuse('The file has a header but no rows below it.');
  const width = header.cells.findLastIndex(Boolean) + 1;
  if (width > MAX_COLUMNS) throw refuse(`The file has more than the limit of ${MAX_COLUMNS} columns.`);

  const usual = Math.max(header.cells.length, commonest(below.map(({ cells }) => cells.length)) ?? 0);
  const rows = below.filter((row, at) => {
    const { number, cells } = row;
    if (cells.every((cell, position) => cell === (header.cells[position] ?? '')) && cells.length >= width) return false;
    if (at === below.length - 1 && at > 0 && isTotals(cells)) {
      notes.warn(number, null, 'This row of totals is left out.');
      return false;
    }
    if (cells.length > usual || cells.slice(header.cells.length).some(Boolean)) {
      const advice = 'Put quotation marks around a value that holds the separator.';
      notes.error(number, null, `The row has ${cells.length} cells, but the header has ${width}. ${advice}`);
      return false;
    }
    if (cells.length < width)
      notes.warn(number, null, 'The row is shorter than the header. Check that no cell is missing.');
    return true;
  });
  flagLetters(bytes, [...rows, header], notes);
  return { separator, header, rows };
}
