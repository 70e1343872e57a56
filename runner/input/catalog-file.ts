import { sha256 } from '../../server/engine/hash.ts';
import { given } from '../../server/engine/transaction.ts';
import type { OwnCatalog, OwnProduct } from '../../server/store/catalog/own-seed.ts';
import { MAX_VARIANTS } from '../../server/store/catalog/records.ts';
import type { ColumnNames } from '../../server/store/sheets/column-names.ts';
import { describeNote, Notes, type Sheet, type SheetProduct, unitsOf } from '../../server/store/sheets/sheet.ts';
import { type Cents, sum, toDecimal } from '../../server/values/money.ts';
import { plural } from '../../server/values/text.ts';
import { UsageError } from '../system/errors.ts';
import { readSheetFile } from './sheet-file.ts';

const MAX_CATALOG_VARIANTS = 5000;

/** What a run calls its copy. */
export const CATALOG_COPY = 'catalog.csv';

const decimal = (cents: Cents | null | undefined): string | undefined =>
  typeof cents === 'number' ? toDecimal(cents) : undefined;

/** Nothing for a product that cannot be sold, as it has no title or no variant with a price. */
function ownProduct({
  row: _,
  unpublished: _unpublished,
  variants: all,
  title,
  status = 'active',
  ...details
}: SheetProduct): OwnProduct[] {
  const priced = all.filter(({ price }) => price !== undefined).slice(0, MAX_VARIANTS);
  if (!title || priced.length === 0) return [];
  const variants = priced.map(({ row: _, stock: _stock, price = 0, compareAt, cost, ...rest }) =>
    given({ ...rest, price: toDecimal(price), compareAt: decimal(compareAt), cost: decimal(cost) }),
  );
  const quantities = priced.map(({ stock }) =>
    stock.length > 0 ? sum(stock.map((each) => unitsOf(each) ?? 0)) : undefined,
  );
  return [{ listing: given({ ...details, title, status, variants }), quantities }];
}

/** The file's own warnings, and what a store that is built around it leaves out. */
export function catalogWarnings({ format, products, columns, warnings }: Sheet): string[] {
  const notes = new Notes();
  for (const { row, title, variants } of format === 'shopify-inventory' ? [] : products) {
    if (!title) notes.warn(row, columns.title, 'A product with no title is left out of a catalog.');
    if (variants.length > MAX_VARIANTS)
      notes.warn(row, null, `A catalog keeps a product's first ${plural(MAX_VARIANTS, 'variant')}.`);
    for (const { row, price, tracked, stock } of variants) {
      if (price === undefined) notes.warn(row, columns.price, 'A variant with no price is left out of a catalog.');
      else if (tracked === false && stock[0]?.quantity)
        notes.warn(row, columns.quantity, 'The variant is not tracked, so its quantity is left out.');
    }
  }
  return [...warnings, ...notes.inOrder.warnings].sort((a, b) => a.row - b.row).map(describeNote);
}

/** The file that `--catalog` names, as products to build a store around. */
export function readCatalogFile(
  path: string,
  columns?: ColumnNames,
): OwnCatalog & { bytes: Buffer; warnings: string[] } {
  const { sheet, bytes } = readSheetFile(path, columns);
  if (sheet.format === 'shopify-inventory')
    throw new UsageError(`${path} is an inventory file, which has no prices. Export the products instead.`);
  const products = sheet.products.flatMap(ownProduct);
  if (products.length === 0) throw new UsageError(`${path} has no product with a title and a price.`);
  const variants = sum(products.map(({ quantities }) => quantities.length));
  if (variants > MAX_CATALOG_VARIANTS)
    throw new UsageError(
      `${path} has ${plural(variants, 'variant')}, and a store can be built around ${MAX_CATALOG_VARIANTS.toLocaleString('en-US')} at most. Export a part of it.`,
    );
  return { hash: sha256(JSON.stringify(products)).slice(0, 16), products, bytes, warnings: catalogWarnings(sheet) };
}
