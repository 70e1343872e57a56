import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { guardCode, guardText, unguardCode, unguardText } from '../../../../server/store/sheets/formula-guard.ts';
import { readGrid } from '../../../../server/store/sheets/grid.ts';
import { readSheet } from '../../../../server/store/sheets/read-sheet.ts';
import { Notes } from '../../../../server/store/sheets/sheet.ts';
import { runs } from '../../../effort.ts';

// The long inputs are of a size at which work that is quadratic in them does not end.
const LONG = 1_000_000;

const quote = (cell: string) => `"${cell.replaceAll('"', '""')}"`;
const read = (...rows: string[][]) => readSheet(Buffer.from(rows.map((row) => row.join()).join('\n')));

const SHOPIFY = {
  Handle: 'pan',
  Title: 'Pan',
  'Body (HTML)': 'Iron',
  Tags: 'a',
  Published: 'true',
  SKU: 'P-1',
  Price: '8.50',
  'Inventory quantity': '4',
};
const WOOCOMMERCE = {
  Type: 'simple',
  Name: 'Pan',
  Description: 'Iron',
  Categories: 'a',
  Published: '1',
  Parent: '',
  'Regular price': '8,50',
  Stock: '4',
};
const cell = fc
  .constantFrom<Record<string, string>>(SHOPIFY, WOOCOMMERCE)
  .chain((row) => fc.tuple(fc.constant(row), fc.constantFrom(...Object.keys(row))));

const withCell = (row: Record<string, string>, column: string, written: string) =>
  read(
    Object.keys(row),
    Object.entries(row).map(([name, value]) => (name === column ? written : quote(value))),
  );

test('padding changes nothing, inside the quotation marks or around them', () => {
  const padding = fc.tuple(fc.constantFrom(' ', '\t', '\u00a0'), fc.constantFrom(0, 1, LONG / 4));
  const paddings = fc.array(
    padding.map(([space, count]) => space.repeat(count)),
    { minLength: 4, maxLength: 4 },
  );
  fc.assert(
    fc.property(cell, paddings, ([row, column], [a, b, c, d]) => {
      expect(withCell(row, column, `${a}"${b}${row[column]}${c}"${d}`)).toEqual(withCell(row, '', ''));
    }),
    { numRuns: runs(30) },
  );
});

const UNITS = [' ', '\n', "'", '"', '0', '1,', '.0', '-', '\\', '&', '<', '<b>', '\u0301\u0316', '&#769;&#790;'];

test.each(UNITS)('a cell of %j repeated is read or refused, in short messages and short values', (unit) => {
  fc.assert(
    fc.property(cell, fc.constantFrom("'", '1', 'x'), ([row, column], first) => {
      const { errors, warnings, products } = withCell(
        row,
        column,
        quote(`${first}${unit.repeat(LONG / unit.length)}x`),
      );
      expect(errors.length + products.length).toBeGreaterThan(0);
      const short = products.map(({ description: _, ...rest }) => rest);
      expect(JSON.stringify([errors, warnings, short]).length).toBeLessThan(2000);
      expect(products[0]?.description?.length ?? 0).toBeLessThanOrEqual(524_288);
    }),
    { numRuns: runs(4) },
  );
});

test('a million accents on one letter are cut to thirty', () => {
  const { products } = withCell(SHOPIFY, 'Title', `x${'\u0301\u0316'.repeat(LONG / 2)}`);
  expect(products[0]?.title).toBe(`x${'\u0316'.repeat(15)}${'\u0301'.repeat(15)}`);
});

test('a cell that fills the file is cut, with a warning', () => {
  const { products, warnings } = withCell(SHOPIFY, 'Title', `€${' '.repeat(14 * LONG)}x`);
  expect([products[0]?.title, warnings[0]?.message]).toEqual([
    '€',
    expect.stringContaining('first 600,000 characters'),
  ]);
});

test('many stray quotation marks after one long cell are kept as text', () => {
  const text = `Handle,Title\na,${'x'.repeat(8 * LONG)}\n${'b,"Big" pan\n'.repeat(100_000)}`;
  expect(readGrid(Buffer.from(text), new Notes()).rows.at(-1)).toEqual({ number: 100_002, cells: ['b', '"Big" pan'] });
});

test('cells are those that a lenient CSV parser finds', () => {
  const text = fc.string({ unit: fc.constantFrom('a', 'b', ',', '\n', '"'), maxLength: 12 });
  const stray = fc.stringMatching(/^"[ab,]{0,3}"[ab][ab"]{0,3}$|^[ab][ab"]{0,3}$/);
  const written = fc.oneof(text.map(quote), stray);
  fc.assert(
    fc.property(fc.array(fc.tuple(written, written), { minLength: 1 }), (rows) => {
      const body = rows.map((row) => `x,${row.join()}`).join('\n');
      const expected: string[][] = parse(body, { relax_quotes: true });
      const grid = readGrid(Buffer.from(`Handle,Title,Tags\n${body}`), new Notes());
      expect(grid.rows.map(({ cells }) => cells)).toEqual(expected.map((row) => row.map((each) => each.trim())));
    }),
  );
});

test('a guarded text or code comes back as it was', () => {
  const text = fc.string({ unit: fc.constantFrom(..."'=+-@ 1.,/ea") });
  fc.assert(
    fc.property(text, (each) => unguardText(guardText(each)) === each && unguardCode(guardCode(each)) === each),
  );
});

test("WooCommerce's prices and weights come back with either decimal mark", () => {
  const product = fc.record({
    mills: fc.integer({ min: 0, max: 2_000_000 }),
    grams: fc.integer({ min: 0, max: 99_999 }),
  });
  fc.assert(
    fc.property(fc.array(product, { minLength: 1 }), fc.constantFrom('.', ','), (products, mark) => {
      const rows = products.map(({ mills, grams }) => [
        'Pan',
        quote(`${mills / 1000}`.replace('.', mark)),
        `${grams / 1000}`,
      ]);
      expect(
        read(['Name', 'Regular price', 'Weight (kg)'], ...rows).products.map(({ variants }) => variants),
      ).toMatchObject(
        products.map(({ mills, grams }) => [{ price: Math.floor((mills + 5) / 10), weightGrams: grams }]),
      );
    }),
  );
});
