// A document that is a template, filled in. Each of its lines is one of the template's, or it fails.

import { rowsOf, SEPARATORS } from '../../server/values/csv.ts';
import { listOfFirst } from '../../server/values/text.ts';
import type { Finding } from '../output/text.ts';
import { gistOf, termsOf } from '../output/words.ts';
import { inBestNotation, quote } from './findings.ts';
import { checkRows } from './rows.ts';
import { columnsRule, type ExpectedTable, isRule, names, placesIn, rowsUnder } from './table.ts';
import { type CellRule, holds, type Notation, type Value } from './values.ts';

/** A line with a label, which is its `name`, and a blank. */
export interface Field extends CellRule {
  /** The right value. */
  value: Value;
  /** What the blank asks for. By default, its name. */
  hint?: string;
}

/** From top to bottom: fixed lines, fields and tables. An empty line only sets them apart. */
export type Template = (string | Field | ExpectedTable)[];

export const isField = (part: Template[number]): part is Field => typeof part === 'object' && 'value' in part;
export const isTable = (part: Template[number]): part is ExpectedTable => typeof part === 'object' && 'rows' in part;

/** Spaces that line columns up. */
const GAP = '  ';

/** No label is longer, and so no search for one meets a long line. */
const LONGEST_LABEL = 80;

const isDecoration = (line: string): boolean => /^[\s\p{Pd}=_*#|+:.~`\u2500-\u257f]*$/u.test(line);

function cellsOf(line: string, separator: string): string[] {
  if (separator === GAP) return line.trim().split(/\s{2,}|\t/);
  const cells = rowsOf(line, separator)?.[0] ?? [line];
  // Bars may frame a row, or only part it.
  return separator === '|' ? cells.slice(Number(!cells[0]), cells.at(-1) ? undefined : -1) : cells;
}

/** Without the emphasis, quotes and closing punctuation around it. A minus sign stays. */
function bare(value: string): string {
  const isEdge = (char: string | undefined, marks: string): boolean => !!char && (!char.trim() || marks.includes(char));
  let [start, end] = [0, value.length];
  while (isEdge(value[start], '|*_"“`')) start++;
  while (end > start && isEdge(value[end - 1], '|*_"”`.,;')) end--;
  return value.slice(start, end);
}

/** What may end a label. Spaces alone come last, so that the dash in "Total - 5" is not read as a minus sign. */
const LABEL_ENDS = [/\.{2,}:?|[:=|\t,;]|\s\p{Pd}\s/gu, /\s+/g];

interface Entry {
  field: Field;
  value: string;
}

function entryIn(line: string, fields: readonly Field[]): Entry | undefined {
  const text = line
    .trim()
    .replace(/^\|/, '')
    .replace(/\s+/g, (gap) => (gap.includes('\t') ? '\t' : ' '));
  for (const ends of LABEL_ENDS) {
    // The longest label goes first, since "Consignee" also starts "Consignee city".
    const splits = [...`${text} `.slice(0, LONGEST_LABEL).matchAll(ends)].reverse();
    for (const { 0: end, index } of splits) {
      const label = text.slice(0, index);
      // A label ends in a word or its unit, so that it takes nothing from the value.
      if (!/[\p{L}\d)\]][\s*_"]*$/u.test(label)) continue;
      const field = fields.find((each) => names(label, each));
      if (field) return { field, value: bare(text.slice(index + end.length)) };
    }
  }
  return undefined;
}

interface Grid {
  table: ExpectedTable;
  separator: string;
  header: string[];
  lines: string[][];
}

function gridAt(line: string, tables: readonly ExpectedTable[]): Grid | undefined {
  for (const separator of [GAP, ...SEPARATORS].filter((each) => line.includes(each) || each === GAP)) {
    const header = cellsOf(line, separator);
    if (separator === GAP && header.some((cell) => /^[|,;]|[|,;]$/.test(cell))) continue;
    const isMostOf = ({ columns }: ExpectedTable): boolean =>
      placesIn(header, columns).filter((place) => place >= 0).length > columns.length / 2;
    const table = tables.find(isMostOf);
    if (table) return { table, separator, header, lines: [] };
  }
  return undefined;
}

/** Sorts every line into a fixed line, a field, a table or the rest. */
function read(text: string, template: Template) {
  const [fields, tables] = [template.filter(isField), template.filter(isTable)];
  const absent = template.filter((part) => typeof part === 'string').filter((part) => termsOf(part).length > 0);
  const [entries, grids, rest]: [Entry[], Grid[], string[]] = [[], [], []];
  let open: Entry | undefined;
  for (const line of text.split('\n').filter((each) => !isDecoration(each))) {
    const [above, gist] = [open, gistOf(line.replaceAll('=', ''))];
    open = undefined;
    const fixed = absent.findIndex((each) => gistOf(each.replaceAll('=', '')) === gist);
    if (fixed >= 0) {
      absent.splice(fixed, 1);
      continue;
    }
    const unread = tables.filter((table) => !grids.some((each) => each.table === table));
    const grid = unread.length > 0 && gridAt(line, unread);
    if (grid) {
      grids.push(grid);
      continue;
    }
    const current = grids.at(-1);
    const cells = current ? cellsOf(line, current.separator) : [];
    const isWholeRow = cells.length > 2 && cells.length === current?.header.length && cells.every(Boolean);
    const entry = !isWholeRow && entryIn(line, fields);
    if (entry) {
      entries.push(entry);
      // A value may stand under its label.
      if (!entry.value) open = entry;
    } else if (above && !isWholeRow) above.value = bare(line);
    else if (cells.length > 1 || current?.header.length === 1) current?.lines.push(cells);
    else rest.push(line);
  }
  return { absent, entries, grids, rest };
}

function checkField(field: Field, entries: readonly Entry[], notation: Notation): Finding {
  const values = entries.filter((entry) => entry.field === field).map(({ value }) => value);
  const wrong = values.find((value) => !holds(value, field.value, field, notation));
  const findProblem = (): string | undefined => {
    if (values.length === 0) return 'no line has that label';
    if (wrong !== undefined) return wrong ? `it gives ${quote(wrong)}` : 'it is left empty';
    return values.length > 1 ? 'it has that label more than once' : undefined;
  };
  return { rule: `field:${field.name}`, expected: `give "${field.value}" as ${field.name}`, problem: findProblem() };
}

function checkGrid(table: ExpectedTable, grid: Grid | undefined, notation: Notation): Finding[] {
  const lines = grid?.lines.filter((line) => !isRule(line)) ?? [];
  const body = grid ? rowsUnder(grid.header, lines, table.columns) : 'no line has those headings';
  if (typeof body === 'string') return [{ ...columnsRule(table), problem: body }];
  return [columnsRule(table), ...checkRows(body, table, notation)];
}

export function checkTemplate(text: string, template: Template): Finding[] {
  const { absent, entries, grids, rest } = read(text, template);
  const values = [...entries.map(({ value }) => value), ...grids.flatMap(({ lines }) => lines.flat())];
  const gridOf = (table: ExpectedTable): Grid | undefined => grids.find((grid) => grid.table === table);
  return [
    {
      rule: 'extra',
      expected: "hold no line but the template's",
      problem: rest.length > 0 ? `it says ${listOfFirst(rest.map(quote))}` : undefined,
    },
    {
      rule: 'wording',
      expected: "keep the template's own words",
      problem: absent.length > 0 ? `it lacks ${listOfFirst(absent.map(quote))}` : undefined,
    },
    ...inBestNotation(values, (notation) => [
      ...template.filter(isField).map((field) => checkField(field, entries, notation)),
      ...template.filter(isTable).flatMap((table) => checkGrid(table, gridOf(table), notation)),
    ]),
  ];
}
