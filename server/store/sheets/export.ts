import { stringify } from 'csv-stringify/sync';
import { rows } from '../../engine/table.ts';
import { get } from '../../engine/transaction.ts';
import { type Cents, toDecimal } from '../../values/money.ts';
import type { Product, Variant } from '../catalog/records.ts';
import { openLocations } from '../inventory/lookups.ts';
import { availableIn, type Level, unavailableIn } from '../inventory/records.ts';
import { isLevel, type StockRow } from '../inventory/stock-rows.ts';
import type { State } from '../state.ts';
import { guardCode, guardText } from './formula-guard.ts';
import { textToHtml } from './html.ts';
import { OPTION_NUMBERS } from './layouts.ts';
import { groupsOf } from './matching.ts';
import { NO_OPTIONS } from './shopify.ts';

type Columns<T> = Record<string, (row: T) => string | number>;

interface Listed {
  product: Product;
  variant: Variant;
}

/** The byte-order mark is what makes Excel read the file as UTF-8. */
const toCsv = <T>(columns: Columns<T>, all: readonly T[]): string =>
  stringify([Object.keys(columns), ...all.map((row) => Object.values(columns).map((cell) => cell(row)))], {
    bom: true,
    // A spreadsheet that splits at these would otherwise start a new cell, perhaps a formula, in the middle of a text.
    quoted_match: /[;\t]/,
  });

const amount = (cents: Cents | null): string => (cents === null ? '' : toDecimal(cents));

const OPTION_COLUMNS: Columns<Listed> = Object.fromEntries(
  OPTION_NUMBERS.flatMap((number) => {
    const cell = (values: readonly string[], none: string): string =>
      guardText((values.length > 0 ? values : [none])[number - 1] ?? '');
    return [
      [`Option${number} Name`, ({ product }: Listed) => cell(product.optionNames, NO_OPTIONS.name)],
      [`Option${number} Value`, ({ variant }: Listed) => cell(variant.options, NO_OPTIONS.value)],
    ];
  }),
);

/** It has no quantities, as in a Shopify store with several locations. */
export function productsCsv(state: State, products: readonly Product[]): string {
  const variantsOf = groupsOf(rows(state.variants), (each) => each.productId);
  const once =
    (read: (product: Product) => string) =>
    ({ product, variant }: Listed): string =>
      variantsOf(product.id)[0] === variant ? guardText(read(product)) : '';
  return toCsv<Listed>(
    {
      Handle: ({ product }) => guardCode(product.handle),
      Title: once((each) => each.title),
      'Body (HTML)': once((each) => textToHtml(each.description)),
      Vendor: once((each) => each.vendor),
      Type: once((each) => each.productType),
      Tags: once((each) => each.tags.join(', ')),
      Published: once((each) => String(each.status === 'active')),
      ...OPTION_COLUMNS,
      'Variant SKU': ({ variant }) => guardCode(variant.sku),
      'Variant Grams': ({ variant }) => variant.weightGrams,
      'Variant Inventory Tracker': ({ variant }) => (variant.tracked ? 'shopify' : ''),
      'Variant Inventory Policy': () => 'deny',
      'Variant Fulfillment Service': () => 'manual',
      'Variant Price': ({ variant }) => amount(variant.price),
      'Variant Compare At Price': ({ variant }) => amount(variant.compareAt),
      'SEO Title': once((each) => each.seoTitle),
      'SEO Description': once((each) => each.seoDescription),
      'Cost per item': ({ variant }) => amount(variant.cost),
      Status: once((each) => each.status),
    },
    products.flatMap((product) => variantsOf(product.id).map((variant) => ({ product, variant }))),
  );
}

/** A variant that has no level gets a row for each open location, in which to fill in its opening stock. */
export function inventoryCsv(state: State, found: readonly StockRow[]): string {
  type Place = Listed & { locationId: string; level?: Level };
  const figure =
    (read: (level: Level) => number) =>
    ({ level }: Place): string | number =>
      level ? read(level) : 'not stocked';
  return toCsv<Place>(
    {
      Handle: ({ product }) => guardCode(product.handle),
      Title: ({ product }) => guardText(product.title),
      ...OPTION_COLUMNS,
      SKU: ({ variant }) => guardCode(variant.sku),
      Location: ({ locationId }) => guardText(get(state, 'locations', locationId).name),
      'Incoming (not editable)': figure((level) => level.incoming),
      'Unavailable (not editable)': figure(unavailableIn),
      'Committed (not editable)': figure((level) => level.committed),
      'Available (not editable)': figure(availableIn),
      'On hand (current)': figure((level) => level.onHand),
      'On hand (new)': () => '',
    },
    found.flatMap((row): Place[] => {
      const variant = get(state, 'variants', row.variantId);
      const listed = { variant, product: get(state, 'products', variant.productId) };
      if (isLevel(row)) return [{ ...listed, locationId: row.locationId, level: row }];
      return openLocations(state).map(({ id }) => ({ ...listed, locationId: id }));
    }),
  );
}
