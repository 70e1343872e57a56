import { rows } from '../../engine/table.ts';
import { groupBy } from '../../values/groups.ts';
import { caseless } from '../../values/text.ts';
import type { Product, Variant } from '../catalog/records.ts';
import type { Level } from '../inventory/records.ts';
import type { State } from '../state.ts';
import { tidyLine } from './row.ts';
import type { SheetProduct, SheetVariant } from './sheet.ts';

/** What two names are compared by. */
export const nameKey = (name: string): string => caseless(tidyLine(name));

export const optionsKey = (options: readonly string[]): string => JSON.stringify(options.map(nameKey));

export const skuKey = (sku: string): string => tidyLine(sku).toUpperCase();

export function groupsOf<T>(items: readonly T[], keyOf: (item: T) => string): (key: string) => T[] {
  const groups = groupBy(items, keyOf);
  return (key) => groups.get(key) ?? [];
}

/**
 * Finds the records that a file's rows are about, as they were before the import. It indexes whole tables once: the
 * store's own look-ups take longer as a table grows, and a file may have a row for every record.
 */
export class Matcher {
  readonly variantsOf: (productId: string) => Variant[];
  readonly levelsOf: (variantId: string) => Level[];
  readonly #withSku: (sku: string) => Variant[];
  readonly #withOptions: (key: string) => Variant[];
  readonly #with: Record<'id' | 'handle' | 'title', (key: string) => Product[]>;

  constructor(state: State) {
    const [products, variants] = [rows(state.products), rows(state.variants)];
    this.variantsOf = groupsOf(variants, (each) => each.productId);
    this.levelsOf = groupsOf(rows(state.inventory), (each) => each.variantId);
    this.#withSku = groupsOf(variants, (each) => skuKey(each.sku));
    this.#withOptions = groupsOf(variants, (each) => each.productId + optionsKey(each.options));
    this.#with = {
      id: groupsOf(products, (each) => each.id),
      handle: groupsOf(products, (each) => each.handle),
      title: groupsOf(products, (each) => nameKey(each.title)),
    };
  }

  /** By handle. Without one, by SKU, or else by title where no SKU says that it is another product. */
  productsFor({ handle, title, variants }: SheetProduct): Product[] {
    if (handle) return this.#with.handle(handle);
    const skus = variants.flatMap(({ sku }) => sku || []);
    const [owned] = skus.flatMap((sku) => this.#withSku(skuKey(sku)));
    if (owned) return this.#with.id(owned.productId);
    const namesakes = title ? this.#with.title(nameKey(title)) : [];
    return skus.length === 0 ? namesakes : namesakes.filter(({ id }) => !this.variantsOf(id).some(({ sku }) => sku));
  }

  /** By options, or else by SKU. A row that gives neither can only be about a product's one variant. */
  variantFor(product: Product, { options, sku }: Pick<SheetVariant, 'options' | 'sku'>): Variant | undefined {
    const variants = this.variantsOf(product.id);
    const found =
      (options && this.#withOptions(product.id + optionsKey(options))[0]) ??
      (sku ? this.#withSku(skuKey(sku)).find((each) => each.productId === product.id) : undefined);
    const isOnly = !options && variants.length === 1 && (!sku || product.optionNames.length === 0);
    return found ?? (isOnly ? variants[0] : undefined);
  }
}

/** The file's options in the store's order, where it has the same ones in another. */
export function inOrderOf(product: Product, listed: SheetProduct): SheetProduct {
  const names = listed.optionNames?.map(nameKey) ?? [];
  const order = product.optionNames.map((name) => names.indexOf(nameKey(name)));
  if (order.length !== names.length || order.includes(-1)) return listed;
  const sorted = (values?: string[]): string[] | undefined => values && order.map((at) => values[at] ?? '');
  return {
    ...listed,
    optionNames: sorted(listed.optionNames),
    variants: listed.variants.map((each) => (listed.optionNames ? { ...each, options: sorted(each.options) } : each)),
  };
}
