import type { DecimalMark } from '../../values/decimal.ts';
import { sum } from '../../values/money.ts';
import { caseless, fold, listOf, plural, unique } from '../../values/text.ts';
import { MAX_NAME } from '../catalog/records.ts';
import type { ColumnNames } from './column-names.ts';
import { readGrid } from './grid.ts';
import { layoutOf } from './layouts.ts';
import { decimalMarkOf } from './numbers.ts';
import { type Reading, Row } from './row.ts';
import { cut, Notes, quoted, type Sheet, type SheetFormat, type SheetProduct } from './sheet.ts';
import { hasLocationColumns, readShopifyInventory, readShopifyProducts } from './shopify.ts';
import { readWooCommerce } from './woocommerce.ts';
import { GRAMS_IN } from './woocommerce-headers.ts';

const PRICES = ['price', 'salePrice', 'compareAt'];
const WEIGHTS = ['weightGrams', ...Object.keys(GRAMS_IN)];

/**
 * WooCommerce allows two variations with the same values, and Shopify two that differ in letter case alone. The store
 * allows neither, so the later one gets a number.
 */
function numberTwins({ variants }: SheetProduct, format: SheetFormat, column: string | undefined, notes: Notes): void {
  const spellings = new Set<string>();
  const counts = new Map<string, number>();
  for (const variant of variants) {
    const { row, options = [] } = variant;
    const spelling = JSON.stringify(options);
    if (options.length === 0 || (format !== 'woocommerce' && spellings.has(spelling))) continue;
    spellings.add(spelling);
    const count = (counts.get(caseless(spelling)) ?? 0) + 1;
    counts.set(caseless(spelling), count);
    if (count === 1) continue;
    variant.options = options.with(-1, `${cut(options.at(-1) ?? '', MAX_NAME - 10)} (${count})`);
    notes.warn(row, column, 'An earlier variant has the same options, so this one gets a number.');
  }
}

/** Holds the variants to the store's rules: what other platforms allow is mended with a warning, the rest is an error. */
function checkVariants(products: readonly SheetProduct[], columns: Sheet['columns'], notes: Notes): void {
  const skus = new Set<string>();
  for (const { row, optionNames, variants } of products) {
    if (optionNames && unique(optionNames.map(fold)).length < optionNames.length) {
      notes.error(row, columns.optionName2, 'Give each option a name of its own.');
    }
    const rowOf = new Map<string, number>();
    for (const variant of variants) {
      const { row, sku, options, price, compareAt } = variant;
      const key = caseless(JSON.stringify(options ?? sku ?? ''));
      if (options && optionNames && options.length !== optionNames.length) {
        const has = `${plural(options.length, 'option value')}, but its product names ${plural(optionNames.length, 'option')}`;
        notes.error(row, columns.option1, `The row has ${has}.`);
      } else if (rowOf.has(key)) {
        notes.error(
          row,
          options ? columns.option1 : columns.sku,
          `Row ${rowOf.get(key)} is the same variant. Remove one.`,
        );
      } else if (sku && skus.has(sku.toUpperCase())) {
        notes.warn(
          row,
          columns.sku,
          'An earlier variant has the same SKU. SKUs are unique here, so this one is left out.',
        );
        variant.sku = undefined;
      }
      rowOf.set(key, row);
      if (sku) skus.add(sku.toUpperCase());
      if (typeof compareAt === 'number' && compareAt <= (price ?? 0)) {
        if (compareAt > 0)
          notes.warn(row, columns.compareAt, 'The compare-at price is not above the price, so it is left empty.');
        variant.compareAt = null;
      }
    }
  }
}

/**
 * Reads a product or inventory file in Shopify's layouts or WooCommerce's. A file that cannot be read at all is refused
 * with a `Refusal` that names the cause. Faults in single rows come back as `errors`.
 */
export function readSheet(bytes: Buffer, names?: ColumnNames): Sheet {
  const notes = new Notes();
  const grid = readGrid(bytes, notes, names);
  const layout = layoutOf(grid.header.cells, names);
  const { format, header, positions } = layout;
  const markIn = (fields: string[]): DecimalMark | undefined => {
    const decimals = fields.flatMap((field) => positions.get(field) ?? []);
    return decimalMarkOf(grid.rows.flatMap(({ cells }) => decimals.map((position) => cells[position] ?? '')));
  };
  const mark = markIn(format === 'woocommerce' ? PRICES : [...PRICES, 'cost', ...WEIGHTS]);
  const reading: Reading = { layout, separator: grid.separator, mark, weightMark: markIn(WEIGHTS), notes };
  const rows = grid.rows.map((row) => new Row(row, reading));

  const { products, pooled = [] } =
    format === 'woocommerce'
      ? readWooCommerce(rows)
      : { products: format === 'shopify-products' ? readShopifyProducts(rows) : readShopifyInventory(rows, reading) };
  const columns = Object.fromEntries([...positions].map(([field, position]) => [field, header[position] ?? '']));
  for (const product of products) numberTwins(product, format, columns.option1, notes);
  checkVariants(products, columns, notes);

  const unread = unique(rows.flatMap((row) => row.unknown)).sort((a, b) => a - b);
  if (unread.length > 0 && !hasLocationColumns(reading)) {
    const names = listOf(unread.map((position) => quoted(header[position] ?? '')));
    notes.warn(grid.header.number, null, `Not part of this layout, and so not read: ${names}.`);
  }
  rows.find((row) => row.cell('image'))?.warn('image', 'Pictures are not fetched from their addresses.');

  const stock = products.flatMap(({ variants }) => variants.flatMap((variant) => variant.stock));
  const quantities = [...pooled, ...stock.flatMap(({ quantity }) => quantity ?? [])];
  return { format, products, quantity: quantities.length > 0 ? sum(quantities) : null, columns, ...notes.inOrder };
}
