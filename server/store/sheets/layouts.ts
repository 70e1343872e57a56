import { Refusal } from '../../engine/refusal.ts';
import { listOfFirst } from '../../values/text.ts';
import { type ColumnNames, headerKey, renamer } from './column-names.ts';
import { quoted, type SheetFormat } from './sheet.ts';
import { WOOCOMMERCE_FIELDS } from './woocommerce-headers.ts';

/** A refusal that naming the file's columns can mend. */
export class LayoutRefusal extends Refusal {
  constructor(message: string) {
    super('VALIDATION', message, { fields: { '': message } });
  }
}

/** A column's name without its case, spacing and punctuation. */
export const keyOf = (name: string): string =>
  name
    .slice(0, 200)
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\d]/gu, '');

export const OPTION_NUMBERS = [1, 2, 3] as const;

const OPTIONS = Object.fromEntries(
  OPTION_NUMBERS.flatMap((number) => [
    [`optionName${number}`, [`Option${number} Name`]],
    [`option${number}`, [`Option${number} Value`]],
  ]),
);

/** Each field with the names that its column has had. */
const FIELDS: Readonly<Record<SheetFormat, Record<string, readonly string[]>>> = {
  'shopify-products': {
    handle: ['Handle', 'URL handle'],
    title: ['Title'],
    description: ['Body (HTML)', 'Description'],
    vendor: ['Vendor'],
    productType: ['Type', 'Custom Product Type', 'Product type'],
    tags: ['Tags'],
    published: ['Published', 'Published on online store'],
    status: ['Status'],
    seoTitle: ['SEO Title'],
    seoDescription: ['SEO Description'],
    ...OPTIONS,
    sku: ['Variant SKU', 'SKU'],
    weightGrams: ['Variant Grams', 'Weight value (grams)'],
    tracked: ['Variant Inventory Tracker', 'Inventory tracker'],
    quantity: ['Variant Inventory Qty', 'Inventory quantity', 'Variant Inventory Quantity'],
    oversells: ['Variant Inventory Policy', 'Continue selling when out of stock'],
    fulfilledBy: ['Variant Fulfillment Service', 'Fulfillment service'],
    price: ['Variant Price', 'Price'],
    compareAt: ['Variant Compare At Price', 'Compare-at price'],
    cost: ['Cost per item'],
    // Shopify has no such column.
    offered: ['Variant Offered'],
    image: ['Image Src', 'Product image URL'],
  },
  'shopify-inventory': {
    handle: ['Handle', 'URL handle'],
    title: ['Title'],
    ...OPTIONS,
    sku: ['SKU', 'Variant SKU'],
    location: ['Location'],
    incoming: ['Incoming', 'Incoming (not editable)'],
    unavailable: ['Unavailable', 'Unavailable (not editable)'],
    committed: ['Committed', 'Committed (not editable)'],
    available: ['Available', 'Available (not editable)'],
    onHand: ['On hand'],
    onHandCurrent: ['On hand (current)'],
    onHandNew: ['On hand (new)'],
  },
  woocommerce: WOOCOMMERCE_FIELDS,
};

const NOT_OFFERED = /^(oversells|fulfilledBy|image|incoming|unavailable|committed|option(Name)?([4-9]|\d\d))$/;

/** The names that a person can give a column, to have it read in this layout. */
export const namesIn = (format: SheetFormat): string[] =>
  Object.entries(FIELDS[format]).flatMap(([field, names]) => (NOT_OFFERED.test(field) ? [] : names.slice(0, 1)));

/** Columns that belong to a layout and that the store has no place for, so that leaving them out needs no warning. */
const UNUSED: Readonly<Record<SheetFormat, RegExp>> = {
  'shopify-products':
    /^(googleshopping|included|unitprice|(variant)?(barcode|image|weightunit|taxcode|taxable|requiresshipping))|metafields|linkedto$|^(giftcard|chargetax|productcategory|standardi?z?e?d?producttype)$/,
  'shopify-inventory': /^(hscode|coo|binname)$/,
  woocommerce:
    /^(meta|download|attribute\d|tax|length|width|height|gtin)|^(isfeatured|visibilityincatalog|lowstockamount|backordersallowed|soldindividually|allowcustomerreviews|purchasenote|shippingclass|groupedproducts|upsells|crosssells|externalurl|buttontext|position)$/,
};

const fieldsByKey = (format: SheetFormat): Map<string, string> =>
  new Map(Object.entries(FIELDS[format]).flatMap(([field, names]) => names.map((name) => [keyOf(name), field])));

const BY_KEY = {
  'shopify-products': fieldsByKey('shopify-products'),
  'shopify-inventory': fieldsByKey('shopify-inventory'),
  woocommerce: fieldsByKey('woocommerce'),
};

/** How many of a row's cells are names of columns, in any layout. */
export const knownNamesIn = (cells: readonly string[]): number =>
  new Set(cells.map(keyOf).filter((key) => Object.values(BY_KEY).some((fields) => fields.has(key)))).size;

export interface Layout {
  format: SheetFormat;
  header: readonly string[];
  /** The position of each field's column. */
  positions: ReadonlyMap<string, number>;
  /** The positions of the named columns that the layout does not have. */
  unknown: ReadonlySet<number>;
}

const SIGNS = {
  woocommerce: /^(regularprice|saleprice|parent|attribute1name|instock|visibilityincatalog)$/,
  inventory: /^(location|onhand(current|new)?|available(noteditable)?)$/,
  customs: /^(hscode|coo)$/,
  shopify: /^((url)?handle|bodyhtml|option1value|variant.+|costperitem|compareatprice|inventoryquantity)$/,
};

/** Fields that no Shopify file has under WooCommerce's name for them, in any language. */
const WOOCOMMERCE_SIGNS = ['price', 'salePrice', 'parent', 'optionName1', 'inStock'];

function formatOf(header: readonly string[]): SheetFormat {
  const named = (pattern: RegExp): string | undefined => header.find((name) => pattern.test(keyOf(name)));
  const ambiguous = (first: string, second: string, what: string): Error =>
    new LayoutRefusal(
      `The columns ${quoted(first)} and ${quoted(second)} belong to ${what}. Keep one layout in a file.`,
    );
  const [woo, shopify, inventory] = [named(SIGNS.woocommerce), named(SIGNS.shopify), named(SIGNS.inventory)];
  if (woo && shopify) throw ambiguous(woo, shopify, "WooCommerce's layout and to Shopify's");
  if (woo ?? (!shopify && named(/^stock$/) && named(/^sku$/) && !named(/^(price|title)$/))) return 'woocommerce';

  const ofProducts = header.find(
    (name) => BY_KEY['shopify-products'].has(keyOf(name)) && !BY_KEY['shopify-inventory'].has(keyOf(name)),
  );
  if (inventory && ofProducts) throw ambiguous(ofProducts, inventory, 'a product file and to an inventory file');
  // The oldest inventory layout has a column for each location after the ones that name the variant.
  const wide = !ofProducts && named(/^handle$/) && named(/^sku$/) && (named(SIGNS.customs) ?? named(/^option1value$/));
  if (inventory ?? wide) return 'shopify-inventory';
  if (shopify ?? (named(/^title$/) && named(/^price$/))) return 'shopify-products';
  const fields = header.map((name) => BY_KEY.woocommerce.get(keyOf(name)) ?? '');
  const hasStock = fields.includes('sku') && fields.includes('quantity') && !named(/^(price|title)$/);
  if (hasStock || fields.some((field) => WOOCOMMERCE_SIGNS.includes(field))) return 'woocommerce';
  throw unknownLayout(header);
}

export function unknownLayout(header: readonly string[]): Error {
  const names = header.filter(Boolean);
  const shown = listOfFirst(names.map(quoted), 6);
  return new LayoutRefusal(
    `The columns are in no known layout: ${shown}. A Shopify file needs a header row with "Handle" or "Variant SKU", and a WooCommerce file one with "Regular price".`,
  );
}

function checkNames(header: readonly string[], names: ColumnNames): void {
  const present = new Set(header.map(headerKey));
  for (const [own, known] of Object.entries(names)) {
    if (!present.has(headerKey(own))) throw new LayoutRefusal(`The file has no column ${quoted(own)}.`);
    if (known && knownNamesIn([known]) === 0) {
      const offered = namesIn('shopify-products').join(', ');
      throw new LayoutRefusal(`No layout has a column ${quoted(known)}. A product file has ${offered}.`);
    }
  }
}

export function layoutOf(header: readonly string[], names: ColumnNames = {}): Layout {
  checkNames(header, names);
  const renamed = header.map(renamer(names));
  const format = formatOf(renamed);
  const positions = new Map<string, number>();
  const unknown = new Set<number>();
  for (const [position, name] of renamed.entries()) {
    const field = BY_KEY[format].get(keyOf(name));
    if (field === undefined) {
      if (name && !UNUSED[format].test(keyOf(name))) unknown.add(position);
      continue;
    }
    const twin = header[positions.get(field) ?? -1];
    if (twin)
      throw new LayoutRefusal(
        `The columns ${quoted(twin)} and ${quoted(header[position] ?? '')} mean the same. Leave one out.`,
      );
    positions.set(field, position);
  }
  if (!['handle', 'title', 'sku'].some((field) => positions.has(field))) {
    throw new LayoutRefusal(
      'No column says which product a row is about. Add one for the handle, the title or the SKU.',
    );
  }
  return { format, header, positions, unknown };
}
