import { rows } from '../../engine/table.ts';
import { given, type Transaction } from '../../engine/transaction.ts';
import { formatMoney } from '../../values/money.ts';
import { listOf } from '../../values/text.ts';
import { BLANK_PRODUCT } from '../catalog/product-commands.ts';
import { MAX_VARIANTS, type Product, type Variant } from '../catalog/records.ts';
import { BLANK_VARIANT } from '../catalog/variant-commands.ts';
import { labelOf } from '../labels.ts';
import { handleFrom } from './handles.ts';
import { htmlToText, textToHtml } from './html.ts';
import { stockImporter } from './import-stock.ts';
import { groupsOf, inOrderOf, Matcher, nameKey, optionsKey, skuKey } from './matching.ts';
import { tidyLine, tidyParagraphs } from './row.ts';
import { type Note, Notes, type Sheet, type SheetProduct, type SheetVariant } from './sheet.ts';

/** A value as it would come back from an export. */
function exported(field: string, value: unknown): unknown {
  if (Array.isArray(value)) return value.map((each) => exported(field, each));
  if (typeof value !== 'string') return value;
  if (field === 'description') return tidyParagraphs(htmlToText(textToHtml(value)));
  return field === 'seoDescription' ? tidyParagraphs(value) : tidyLine(value);
}

/** The fields that the file changes in more than their spacing. */
function differing<T extends object>(current: object, fields: T): Partial<T> {
  const differs = ([field, value]: [string, unknown]): boolean => {
    const now = (current as Record<string, unknown>)[field];
    return value !== undefined && value !== now && JSON.stringify(value) !== JSON.stringify(exported(field, now));
  };
  return Object.fromEntries(Object.entries(fields).filter(differs)) as Partial<T>;
}

class Import {
  readonly notes = new Notes();
  readonly #matcher: Matcher;
  readonly #stock: ReturnType<typeof stockImporter>;
  readonly #handles: Set<string>;
  /** The row that each variant was written from. */
  readonly #rowOf = new Map<string, number>();

  constructor(
    readonly tx: Transaction,
    readonly sheet: Sheet,
    locationId: string | undefined,
  ) {
    this.#matcher = new Matcher(tx.state);
    this.#stock = stockImporter(tx, sheet, this.#matcher, this.notes, locationId);
    this.#handles = new Set([...rows(tx.state.products), ...sheet.products].flatMap(({ handle }) => handle ?? []));
  }

  #error(row: number, fields: string, message: string): void {
    const column = fields.split(' ').find((field) => this.sheet.columns[field]);
    this.notes.error(row, column && this.sheet.columns[column], message);
  }

  #warn(row: number, field: string, message: string): void {
    this.notes.warn(row, this.sheet.columns[field], message);
  }

  take(listed: SheetProduct): void {
    const stockOnly = this.sheet.format === 'shopify-inventory';
    const [product, namesake] = this.#matcher.productsFor(listed);
    if (namesake) this.#error(listed.row, 'title', 'Several products have this title. Give the handle or the SKU.');
    else if (product && stockOnly) this.#count(product, inOrderOf(product, listed));
    else if (product) this.#update(product, inOrderOf(product, listed));
    else if (stockOnly) this.#error(listed.row, 'handle sku title', 'The store has no such product.');
    else this.#create(listed);
  }

  #create({ row, variants, handle: wanted, title, unpublished: _, ...fields }: SheetProduct): void {
    if (!title) {
      this.#error(row, 'handle sku', 'The store has no such product. To add it, give it a title.');
    } else if (variants.length === 0 && this.sheet.format === 'woocommerce') {
      this.notes.warn(row, null, 'The product has no variant, so it is not added.');
    } else if (variants.length === 0) {
      this.#error(row, 'price', 'A new product needs a price.');
    } else {
      let handle = wanted ?? handleFrom(title);
      while (!wanted && this.#handles.has(handle)) handle = handleFrom(`${handle} ${row}`);
      this.#handles.add(handle);
      const product = this.tx.insert('products', { title, handle, ...BLANK_PRODUCT, ...given(fields) });
      this.#checkSiblings(variants.flatMap((each) => this.#addVariant(product, each) ?? []));
    }
  }

  #unmatched({ title }: Product, row: number): void {
    this.#error(row, 'option1 sku', `The row matches no variant of ${title}. Check its options or its SKU.`);
  }

  /** An inventory file's other cells only say which variant is meant. */
  #count(product: Product, { row, title, optionNames, variants }: SheetProduct): void {
    const compare = (
      at: number,
      field: string,
      listed: readonly string[] | undefined,
      held: readonly string[],
    ): void => {
      if (listed?.some((value, index) => nameKey(value) !== nameKey(held[index] ?? '')))
        this.#warn(
          at,
          field,
          'The store has another value, and an inventory file changes only quantities. Use a product file.',
        );
    };
    compare(row, 'title', title ? [title] : [], [product.title]);
    compare(row, 'optionName1', optionNames, product.optionNames);
    for (const listed of variants) {
      const variant = this.#matcher.variantFor(product, listed);
      if (!variant) {
        this.#unmatched(product, listed.row);
        continue;
      }
      compare(listed.row, 'sku', listed.sku ? [listed.sku] : [], [variant.sku]);
      compare(listed.row, 'option1', listed.options, variant.options);
      for (const stock of listed.stock) this.#stock(variant.id, stock);
    }
  }

  #update(current: Product, { row, variants, handle: _, unpublished, ...fields }: SheetProduct): void {
    if (fields.optionNames && fields.optionNames.length !== current.optionNames.length) {
      this.#error(row, 'optionName1', `${current.title} keeps its options: ${listOf(current.optionNames) || 'none'}.`);
      return;
    }
    const status = unpublished && current.status === 'archived' ? undefined : fields.status;
    const product = this.tx.update('products', current.id, differing(current, { ...fields, status }));
    const added: string[] = [];
    for (const listed of variants) {
      const variant = this.#matcher.variantFor(current, listed);
      if (variant) this.#editVariant(variant, listed);
      else if (!listed.options) this.#unmatched(current, listed.row);
      else added.push(this.#addVariant(product, listed) ?? '');
    }
    if (!variants.some(({ options }) => options)) return;
    this.#checkSiblings([...this.#matcher.variantsOf(product.id).map(({ id }) => id), ...added.filter(Boolean)]);
  }

  #fits({ optionNames, title }: Product, row: number, options: readonly string[]): boolean {
    if (options.length === optionNames.length) return true;
    this.#error(
      row,
      'option1',
      `Give one value for each option of ${title}: ${listOf(optionNames) || 'it names none'}.`,
    );
    return false;
  }

  #addVariant(product: Product, { row, stock, price, ...fields }: SheetVariant): string | undefined {
    if (price === undefined) this.#error(row, 'price', 'A new variant needs a price.');
    if (price === undefined || !this.#fits(product, row, fields.options ?? [])) return undefined;
    const { id } = this.tx.insert('variants', { productId: product.id, ...BLANK_VARIANT, ...given(fields), price });
    this.#rowOf.set(id, row);
    for (const each of stock) this.#stock(id, each);
    return id;
  }

  #editVariant(current: Variant, { row, stock, ...fields }: SheetVariant): void {
    const { id, productId } = current;
    if (this.#rowOf.has(id)) {
      this.#error(row, 'sku option1', `Row ${this.#rowOf.get(id)} is the same variant. Remove one.`);
      return;
    }
    this.#rowOf.set(id, row);
    if (fields.options && !this.#fits(this.tx.get('products', productId), row, fields.options)) return;
    // A SKU in other letters still finds its variant, and is no wish to rename it.
    const sku = fields.sku && skuKey(fields.sku) === skuKey(current.sku) ? undefined : fields.sku;
    if (fields.sku && !sku && fields.sku !== tidyLine(current.sku))
      this.#warn(row, 'sku', "The SKU differs from the store's in letter case alone, so it is kept as it is.");
    const { price, compareAt, tracked } = this.tx.update('variants', id, differing(current, { ...fields, sku }));
    if (compareAt !== null && compareAt <= price) {
      const prices = `The compare-at price, ${formatMoney(compareAt)}, must be higher than the price, ${formatMoney(price)}`;
      this.#error(row, 'compareAt price', `${prices}, or empty.`);
    }
    if (!tracked && this.#matcher.levelsOf(id).length > 0) {
      this.#error(
        row,
        'tracked quantity',
        'A blank cell here stops tracking, but the variant is still stocked at a location.',
      );
    }
    for (const each of stock) this.#stock(id, each);
  }

  /** Notes each written variant that shares a key with another. */
  #checkUnique(variants: readonly Variant[], keyOf: (variant: Variant) => string, field: string, what: string): void {
    const sharing = groupsOf(variants, keyOf);
    for (const variant of variants) {
      const [row, twin] = [this.#rowOf.get(variant.id), sharing(keyOf(variant)).find((each) => each !== variant)];
      if (row && twin) this.#error(row, field, `${labelOf(this.tx.state, twin.id)} has the same ${what}.`);
    }
  }

  #checkSiblings(ids: readonly string[]): void {
    const variants = ids.map((id) => this.tx.get('variants', id));
    this.#checkUnique(variants, ({ options }) => optionsKey(options), 'option1', 'options');
    const firstTooMany = this.#rowOf.get(ids[MAX_VARIANTS] ?? '');
    if (firstTooMany) this.#error(firstTooMany, 'option1', `A product has at most ${MAX_VARIANTS} variants.`);
  }

  /** Last of all, so that two variants can swap their SKUs. */
  checkSkus(): void {
    const variants = rows(this.tx.state.variants).filter(({ sku }) => sku);
    this.#checkUnique(variants, ({ sku }) => sku.toUpperCase(), 'sku', 'SKU');
  }
}

/** Makes the store say what the file says, and deletes no product or variant. With any error, `tx` must be dropped. */
export function importSheet(tx: Transaction, sheet: Sheet, locationId?: string): { errors: Note[]; warnings: Note[] } {
  if (sheet.errors.length > 0) return sheet;
  const work = new Import(tx, sheet, locationId);
  for (const listed of sheet.products) work.take(listed);
  work.checkSkus();
  const { errors, warnings } = work.notes.inOrder;
  return { errors, warnings: [...sheet.warnings, ...warnings].sort((a, b) => a.row - b.row) };
}
