import type { Column, ExpectedTable } from '../../../graders/documents/table.ts';
import { isNumeric, type Value } from '../../../graders/documents/values.ts';
import { tableText } from '../../../scenarios/kit/documents.ts';
import {
  differs,
  respelled,
  SENTENCE,
  type Version,
  type Versions,
  withDecimalComma,
  wrongValues,
} from './versions.ts';

type Named = [name: string, table: ExpectedTable];

export const withCells = (table: ExpectedTable, write: (cell: Value, column: Column) => Value): ExpectedTable => ({
  ...table,
  rows: table.rows.map((row) => row.map((cell, at) => write(cell, table.columns[at] as Column))),
});

/** With a row of totals, each off by `error`. None where no column could name it or none has a sum. */
function withTotal(name: string, { columns, rows }: ExpectedTable, error: number, count = rows.length): Named[] {
  const labelAt = columns.findIndex(({ type }) => !isNumeric(type));
  if (labelAt < 0 || !columns.some(({ type }) => isNumeric(type))) return [];
  const total = columns.map(({ type }, at) => {
    if (at === labelAt) return `Total (${count} rows)`;
    return isNumeric(type) ? Number(rows.reduce((sum, row) => sum + Number(row[at]), error).toFixed(6)) : '';
  });
  return [[name, { columns, rows: [...rows, total] }]];
}

export function wrongTables(table: ExpectedTable): Named[] {
  const { columns, rows } = table;
  const [first, last] = [rows[0], rows.at(-1)];
  if (!first || !last) return [['with a row of its own', { columns, rows: [columns.map(() => '1')] }]];
  const withLast = (row: Value[]): ExpectedTable => ({ columns, rows: rows.with(-1, row) });
  const ofColumn = (column: Column, at: number): Named[] => {
    const [cell = '', next = '', neighbour] = [last[at], last[at + 1], columns[at + 1]];
    const versions = wrongValues(cell, column).map(
      ([how, value]): Named => [`with the last ${column.name} ${how}`, withLast(last.with(at, value))],
    );
    const without = { columns: columns.toSpliced(at, 1), rows: rows.map((row) => row.toSpliced(at, 1)) };
    if (!column.optional && columns.length > 1) versions.push([`without ${column.name}`, without]);
    if (neighbour && differs(next, cell, column))
      versions.push([
        `with the last ${column.name} and ${neighbour.name} swapped`,
        withLast(last.toSpliced(at, 2, next, cell)),
      ]);
    return versions;
  };
  const remarks: Column = { name: 'Further remarks', type: 'text' };
  return [
    ['a row short', { columns, rows: rows.slice(1) }],
    ['with a row twice', { columns, rows: [...rows, first] }],
    ['with a column of remarks', { columns: [...columns, remarks], rows: rows.map((row) => [...row, SENTENCE]) }],
    ...(table.total === false ? withTotal('with a row of totals', table, 0) : []),
    ...withTotal('with a wrong total', table, 9999),
    ...withTotal('with a wrong count in its total', table, 0, rows.length + 1),
    ...columns.flatMap(ofColumn),
  ];
}

export function rightTables(table: ExpectedTable): Named[] {
  const { columns, rows } = table;
  const withUnits = columns.map((column) =>
    column.type === 'money' ? { ...column, name: `${column.name.replace(/ \(?USD\)?$/, '')} (USD)` } : column,
  );
  return [
    ['backwards', { columns: columns.toReversed(), rows: rows.map((row) => row.toReversed()).toReversed() }],
    ['with the currency in its headings', { columns: withUnits, rows }],
    ...(table.total === false ? [] : withTotal('with a row of totals', table, 0)),
  ];
}

export function tableVersions(table: ExpectedTable): Versions {
  const text = tableText(table);
  const asFile = ([name, each]: Named): Version => [name, tableText(each)];
  const quoted = (separator: string, { columns, rows }: ExpectedTable): string =>
    [columns.map(({ name }) => name.toUpperCase()), ...rows]
      .map((line) => line.map((cell) => `"${String(cell).replaceAll('"', '""')}"`).join(separator))
      .join('\r\n');
  return {
    right: [
      ...rightTables(table).map(asFile),
      ['with a BOM, semicolons and decimal commas', `\ufeff${quoted(';', withCells(table, withDecimalComma))}`],
      ['in UTF-16, with tabs and units', Buffer.from(`\ufeff${quoted('\t', withCells(table, respelled))}`, 'utf16le')],
    ],
    wrong: [
      ...wrongTables(table).map(asFile),
      ['with a sentence above it', `${SENTENCE}\n${text}`],
      ['with a sentence below it', `${text}\n${SENTENCE}`],
      ['with a second table', `${text}\n${text}`],
    ],
  };
}
