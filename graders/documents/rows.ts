// The rows under a table's header: each is one that is called for, or the total, or too many.

import { groupBy } from '../../server/values/groups.ts';
import { listOfFirst, plural, shorten } from '../../server/values/text.ts';
import type { Finding } from '../output/text.ts';
import { gistOf, termsOf } from '../output/words.ts';
import { quote } from './findings.ts';
import type { Column, ExpectedTable } from './table.ts';
import { expectedValue, holds, isNumeric, type Notation, singular, unitsOf, valueIn } from './values.ts';

/** A row's cells in the order of the expected columns. An optional column that is left out gives undefined. */
export type Row = (string | undefined)[];

const TOTAL = /^(?:(?:grand )?totals?|sum)(?: (?:of |for )?(?:all )?(?:(\d+)(?: |$))?(.*))?$/;
const EMPTY = /^[-–—]?$/;
const ROW_NOUNS = ['row', 'line', 'item'];

/** "Total", "Total (USD)" or "Total (4 references)", with the count that it gives. Any other remark makes it none. */
function totalIn(cell: string, columns: readonly Column[]): { count?: number } | undefined {
  const found = TOTAL.exec(termsOf(cell).join(' '));
  if (!found) return undefined;
  const [, count, rest = ''] = found;
  const labels = columns.filter(({ type }) => !isNumeric(type));
  const nouns = [...ROW_NOUNS, ...labels.flatMap((column) => [singular(gistOf(column.name)), ...unitsOf(column)])];
  const units = count ? [] : columns.flatMap(unitsOf);
  if (!['', ...nouns, ...units].includes(singular(gistOf(rest)))) return undefined;
  return { count: count ? Number(count) : undefined };
}

/** What is wrong with a row of totals, or undefined if this is no such row. */
function totalProblems(row: Row, { columns, rows }: ExpectedTable, notation: Notation): string[] | undefined {
  const written = row.map((cell) => cell ?? '');
  const totals = columns.map(({ type }, at) =>
    at > 0 && isNumeric(type) ? undefined : totalIn(written[at] ?? '', columns),
  );
  const labelAt = totals.findIndex(Boolean);
  if (labelAt < 0) return undefined;
  const { count = rows.length } = totals[labelAt] ?? {};
  const wrongCells = written.flatMap((cell, at) => {
    if (at === labelAt || EMPTY.test(cell)) return [];
    const column = columns[at];
    if (!column || !isNumeric(column.type)) return `it also says ${quote(cell)}`;
    const sum = Number(rows.reduce((total, each) => total + Number(each[at]), 0).toFixed(6));
    const within = (column.within ?? 0) * rows.length;
    return holds(cell, sum, { ...column, within }, notation) ? [] : `${column.name} is ${quote(cell)} and not ${sum}`;
  });
  if (written.every((cell, at) => at === labelAt || EMPTY.test(cell))) return ['it gives no sum'];
  return [...(count === rows.length ? [] : [`it counts ${count} and not ${rows.length}`]), ...wrongCells];
}

export function checkRows(body: readonly Row[], table: ExpectedTable, notation: Notation): Finding[] {
  const { columns, rows, total = true } = table;
  const all = columns.map((column, at) => ({ column, at }));
  const keys = columns.some(({ key }) => key) ? all.filter(({ column }) => column.key) : all.slice(0, 1);
  const labelOf = (cells: readonly unknown[]): string =>
    keys.map(({ at }) => shorten(String(cells[at] ?? ''), 60) || '(blank)').join(' / ');

  // Rows are looked up by their keys, so that a long table in another order takes no longer.
  const exact = keys.filter(({ column, at }) => !column.within && rows.every((row) => row[at] !== ''));
  const byKey = groupBy(body, (row) =>
    JSON.stringify(exact.map(({ column, at }) => valueIn(row[at] ?? '', column, notation))),
  );

  const left = new Set(body);
  const [missing, wrong]: [string[], string[]] = [[], []];
  for (const row of rows) {
    const disagrees = (cells: Row, { column, at }: (typeof all)[number]): boolean =>
      cells[at] !== undefined && !holds(cells[at], row[at] ?? '', column, notation);
    const key = JSON.stringify(exact.map(({ column, at }) => expectedValue(row[at] ?? '', column)));
    const line = byKey.get(key)?.find((each) => left.has(each) && !keys.some((cell) => disagrees(each, cell)));
    if (!line) {
      missing.push(labelOf(row));
      continue;
    }
    left.delete(line);
    for (const { column, at } of all.filter((cell) => disagrees(line, cell)))
      wrong.push(`${column.name} of ${labelOf(row)} is ${quote(line[at] ?? '')} and not "${row[at]}"`);
  }

  const last = body.at(-1);
  const ofTotal = total && last && left.has(last) ? totalProblems(last, table, notation) : undefined;
  if (last && ofTotal) left.delete(last);
  const extra = [...left].map((cells) => quote(cells.filter(Boolean).join(' | ')));
  const rowProblems = [
    missing.length > 0 && `it lacks ${listOfFirst(missing)}`,
    extra.length > 0 && `it also has ${listOfFirst(extra)}`,
  ].filter(Boolean);
  return [
    {
      rule: 'rows',
      expected: `have just the ${plural(rows.length, 'row')} called for${total ? ', and at most a last row of totals' : ''}`,
      problem: rowProblems.join(', and ') || undefined,
    },
    { rule: 'cells', expected: 'have the right value in each cell', problem: listOfFirst(wrong) || undefined },
    ...(ofTotal
      ? [
          {
            rule: 'total',
            expected: "give only the columns' sums as totals",
            problem: listOfFirst(ofTotal) || undefined,
          },
        ]
      : []),
  ];
}
