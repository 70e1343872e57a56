import { sha256 } from '../../server/engine/hash.ts';
import { given } from '../../server/engine/transaction.ts';
import type { OwnCatalog, OwnProduct } from '../../server/store/catalog/own-seed.ts';
import type { SheetProduct } from '../../server/store/sheets/sheet.ts';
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
function ownProduct({ row: _, variants: all, title, status = 'active', ...details }: SheetProduct): OwnProduct[] {
  const priced = all.filter(({ price }) => price !== undefined);
  if (!title || priced.length === 0) return [];
  const variants = priced.map(({ row: _, stock: _stock, price = 0, compareAt, cost, ...rest }) =>
    given({ ...rest, price: toDecimal(price), compareAt: decimal(compareAt), cost: decimal(cost) }),
  );
  const quantities = priced.map(({ stock }) =>
    stock.length > 0 ? sum(stock.map(({ quantity }) => quantity ?? 0)) : undefined,
  );
  return [{ listing: given({ ...details, title, status, variants }), quantities }];
}

/** The file that `--catalog` names, as products to build a store around. */
export function readCatalogFile(path: string): OwnCatalog & { bytes: Buffer } {
  const { sheet, bytes } = readSheetFile(path);
  if (sheet.format === 'shopify-inventory')
    throw new UsageError(`${path} is an inventory file, which has no prices. Export the products instead.`);
  const products = sheet.products.flatMap(ownProduct);
  if (products.length === 0) throw new UsageError(`${path} has no product with a title and a price.`);
  const variants = sum(products.map(({ quantities }) => quantities.length));
  if (variants > MAX_CATALOG_VARIANTS)
    throw new UsageError(
      `${path} has ${plural(variants, 'variant')}, and a store can be built around ${MAX_CATALOG_VARIANTS.toLocaleString('en-US')} at most. Export a part of it.`,
    );
  return { hash: sha256(JSON.stringify(products)).slice(0, 16), products, bytes };
}
