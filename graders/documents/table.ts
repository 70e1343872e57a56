import { findHeader, readingsOf } from '../../server/values/csv.ts';
import { fold, listOf, listOfFirst } from '../../server/values/text.ts';
import type { Finding } from '../output/text.ts';
import { gistOf, termsOf } from '../output/words.ts';
import { inBestNotation, quote } from './findings.ts';
import { checkRows, type Row } from './rows.ts';
import { type CellRule, singular, unitsOf, type Value } from './values.ts';

/** A column of a table, and how its cells are read. */
export interface Column extends CellRule {
  /** The key columns together tell the rows apart. By default, the first column does. */
  key?: boolean;
  /** It may be left out, but must be right if it is there. */
  optional?: boolean;
  /** Other headings that name it. */
  headings?: string[];
}

/** Compared by value: whatever the order of columns and rows, the separator, the encoding or the numbers' format. */
export interface ExpectedTable {
  /** From left to right. */
  columns: Column[];
  /** In the order of `columns`. */
  rows: Value[][];
  /** Lines that may stand above the header. */
  titles?: string[];
  /**
   * Whether a last row may give the columns' sums. By default it may; with `false`, leave `OR_A_TOTAL` out of the
   * instruction.
   */
  total?: boolean;
}

/** How far down a header is looked for. */
const HEADER_WITHIN = 10;

/** Markdown's emphasis or the sign of a comment, which a program would not read as the value. */
const MARKUP = /^([*_`]).*\1$|^#(?! ?\d+$)/s;

const headingOf = (text: string): string => gistOf(text.replace(/[[\]]|(?<![^\s_(])in(?=[\s_])/gi, ' '));

/** A heading may add the column's own unit, as "Price (USD)" does, but no other word: "Price (JPY)" is another column. */
export function names(heading: string, rule: CellRule & Pick<Column, 'headings'>): boolean {
  const written = headingOf(heading);
  const [bare = ''] = rule.name.split(/[([]/);
  const units = unitsOf(rule);
  const terms = termsOf(rule.name);
  const withoutUnit = units.includes(singular(terms.at(-1) ?? '')) ? terms.slice(0, -1).join(' ') : '';
  const isWithUnit = (name: string): boolean =>
    name !== '' && written.startsWith(name) && units.includes(singular(written.slice(name.length)));
  const known = [rule.name, bare, ...(rule.headings ?? [])].map(headingOf).filter(Boolean);
  return known.includes(written) || [...known, headingOf(withoutUnit)].some(isWithUnit);
}

/** Where each column is in this header, or -1. "Price" and "Price (USD)" may be two columns, so a whole name goes first. */
export function placesIn(header: readonly string[], columns: readonly Column[]): number[] {
  const headings = header.map(headingOf);
  const whole = columns.map(({ name }) => headings.findIndex((each, at) => header[at] && each === headingOf(name)));
  return columns.map((column, index) => {
    const place = whole[index] ?? -1;
    return place >= 0 ? place : header.findIndex((each, at) => each && !whole.includes(at) && names(each, column));
  });
}

export const isRule = (line: readonly string[]): boolean => line.every((cell) => /^[-:=\s]*$/.test(cell));

export const columnsRule = ({ columns }: ExpectedTable): Finding => ({
  rule: 'columns',
  expected: `have the columns ${listOf(columns.map(({ name, optional }) => (optional ? `perhaps ${name}` : name)))}, and no other`,
});

/** The rows under a header, or else what is wrong with the columns. Every cell has a place in the one or the other. */
export function rowsUnder(
  header: readonly string[],
  lines: readonly string[][],
  columns: readonly Column[],
): Row[] | string {
  const places = placesIn(header, columns);
  const missing = columns.filter(({ optional }, at) => places[at] === -1 && !optional);
  if (missing.length > 0)
    return `it lacks ${listOf(missing.map(({ name }) => `"${name}"`))} in the header ${quote(header.join(' | '))}`;
  const long = lines.find((line) => line.slice(header.length).some(Boolean));
  if (long) return `the row ${quote(long.join(' | '))} has more cells than the header`;
  const filled = new Set(lines.flatMap((line) => line.flatMap((cell, at) => (cell ? at : []))));
  const extra = header.findIndex((heading, at) => !places.includes(at) && (heading || filled.has(at)));
  if (extra >= 0) {
    const heading = header[extra];
    if (!heading) return `it has ${quote(lines.find((line) => line[extra])?.[extra] ?? '')} under no heading`;
    const twice = columns.find((column) => names(heading, column));
    return twice ? `it has "${twice.name}" twice` : `it also has the column ${quote(heading)}`;
  }
  return lines.map((line) => places.map((at) => (at < 0 ? undefined : (line[at] ?? ''))));
}

/** A table that people read may have Markdown's rules and emphasis. */
export function checkTable(text: string, table: ExpectedTable, isForPeople = false): Finding[] {
  const { columns, titles = [] } = table;
  const columnsIn = (cells: string[]): number => placesIn(cells, columns).filter((place) => place >= 0).length;
  const headers = readingsOf(text).flatMap(({ separator, rows }) => {
    const header = findHeader([{ separator, rows: rows.slice(0, HEADER_WITHIN) }], columnsIn);
    return header ? { ...header, lines: rows } : [];
  });
  const [best] = headers.sort((a, b) => b.score - a.score);
  if (!best) return [{ ...columnsRule(table), problem: 'it cannot be read as a table' }];
  const { lines, cells: header, index } = best;
  const counts = (line: readonly string[]): boolean => !(isForPeople && isRule(line));
  const below = lines.slice(index + 1).filter(counts);
  const body = rowsUnder(header, below, columns);
  if (typeof body === 'string') return [{ ...columnsRule(table), problem: body }];
  const above = lines
    .slice(0, index)
    .filter(counts)
    .map((line) => line.join(' '))
    .filter((line) => !titles.some((title) => gistOf(title) === gistOf(line)));
  const own = new Set([...columns.map(({ name }) => name), ...table.rows.flat()].map((cell) => fold(String(cell))));
  const marked = [header, ...below].flat().filter((cell) => !isForPeople && MARKUP.test(cell) && !own.has(fold(cell)));
  return [
    columnsRule(table),
    ...(marked.length > 0
      ? [{ rule: 'markup', expected: 'hold plain values', problem: `it has ${listOfFirst(marked.map(quote))}` }]
      : []),
    {
      rule: 'extra',
      expected: `have nothing above its header${titles.length > 0 ? ` but ${listOf(titles.map(quote), 'or')}` : ''}`,
      problem: above.length > 0 ? `it says ${listOfFirst(above.map(quote))}` : undefined,
    },
    ...inBestNotation(below.flat(), (notation) => checkRows(body, table, notation)),
  ];
}
