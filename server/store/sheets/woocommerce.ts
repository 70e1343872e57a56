import { groupBy } from '../../values/groups.ts';
import { fold } from '../../values/text.ts';
import { MAX_NAME, type ProductStatus, product, variant } from '../catalog/records.ts';
import { unguardCode, unguardText } from './formula-guard.ts';
import { htmlToText } from './html.ts';
import { type Row, tidyLine } from './row.ts';
import { cut, quoted, type SheetProduct, type SheetVariant } from './sheet.ts';
import { ATTRIBUTE_NUMBERS, GRAMS_IN } from './woocommerce-headers.ts';

const KINDS = ['simple', 'variable', 'variation', 'grouped', 'external'] as const;
type Kind = (typeof KINDS)[number];

const STATUSES: Record<string, ProductStatus> = {
  1: 'active',
  0: 'draft',
  '-1': 'draft',
  2: 'draft',
  true: 'active',
  false: 'draft',
};

const IN_STOCK = {
  1: true,
  0: false,
  backorder: true,
  true: true,
  false: false,
  yes: true,
  no: false,
  instock: true,
  outofstock: false,
  onbackorder: true,
};

/** A list's items are separated by commas, and a comma within one has a backslash before it. */
const itemsOf = (cell: string): string[] =>
  cell.split(/(?<!\\),/).map((item) => htmlToText(item.replaceAll('\\,', ',')));

/** The type is a list too, as in `simple, downloadable, virtual`. Extensions add their own, such as `variable-subscription`. */
function kindOf(row: Row): Kind {
  const words = fold(row.cell('kind') ?? '').split(/[\s,'_-]+/);
  const kind = KINDS.find((each) => words.includes(each)) ?? (row.cell('parent') ? 'variation' : 'simple');
  if (!words.every((word) => ['', 'virtual', 'downloadable', kind].includes(word)))
    row.warn(
      'kind',
      `The store has no type ${quoted(row.cell('kind') ?? '')}, so it sells this as an ordinary product.`,
    );
  return kind;
}

function gramsOf(row: Row): number | undefined {
  const [unit, grams] = Object.entries(GRAMS_IN).find(([each]) => row.cell(each)) ?? [];
  return unit === undefined ? undefined : row.grams(unit, grams);
}

function pricesOf(row: Row): Pick<SheetVariant, 'price' | 'compareAt'> {
  const [regular, sale] = [row.amount('price') ?? undefined, row.amount('salePrice')];
  if (sale === undefined || sale === null)
    return { price: regular, compareAt: regular === undefined ? undefined : sale };
  if (regular !== undefined && sale >= regular) {
    row.warn('salePrice', 'The sale price is not below the regular price, so it is left out.');
    return { price: regular, compareAt: null };
  }
  if (row.cell('saleStarts') || row.cell('saleEnds'))
    row.warn('salePrice', "The sale price applies at once, whatever the sale's dates.");
  return { price: sale, compareAt: regular };
}

/** `parentSoldOut` holds for a variation that keeps no stock of its own. */
function stockOf(row: Row, parentSoldOut: boolean): Pick<SheetVariant, 'tracked' | 'stock'> {
  const quantity = fold(row.cell('quantity') ?? '') === 'parent' ? undefined : row.quantity('quantity');
  const inStock = row.choice('inStock', IN_STOCK);
  const column = row.column('quantity') ?? row.column('inStock') ?? '';
  const stock = { row: row.number, column, quantity: quantity ?? null, counts: 'available' } as const;
  // An untracked variant never sells out, so a sold-out one is tracked.
  if (inStock === false || (parentSoldOut && quantity === undefined)) {
    if ((quantity ?? 0) > 0) row.warn('inStock', 'The product is marked as sold out, so its quantity is stocked as 0.');
    return { tracked: true, stock: [{ ...stock, soldOut: true }] };
  }
  if (inStock && !row.column('quantity')) row.warn('inStock', 'The file gives no quantity, so no stock is added.');
  return {
    tracked: row.cell('quantity') === undefined ? undefined : quantity !== undefined,
    stock: quantity === undefined ? [] : [stock],
  };
}

function variantIn(row: Row, parentSoldOut = false): SheetVariant {
  return {
    row: row.number,
    sku: row.sku(),
    ...pricesOf(row),
    cost: row.amount('cost'),
    weightGrams: gramsOf(row),
    ...stockOf(row, parentSoldOut),
  };
}

function productIn(row: Row): Omit<SheetProduct, 'variants'> {
  const named = (
    field: string,
    schema: typeof product.shape.title,
    pick: (text: string) => string,
  ): string | undefined => {
    const cell = row.cell(field);
    return cell && row.fitted(field, tidyLine(pick(unguardText(cell))), schema);
  };
  // Categories and brands are paths, as in `Kitchen > Pans`.
  const firstLeaf = (cell: string): string => itemsOf(cell)[0]?.split('>').at(-1) ?? '';
  const text = row.cell('description') === '' && row.cell('summary') ? 'summary' : 'description';
  const status = row.choice('published', STATUSES);
  return {
    row: row.number,
    title: named('title', product.shape.title, htmlToText) || undefined,
    description: row.html(text, (html) => html.replace(/\\(\\?)n/g, (_, escaped) => (escaped ? '\\n' : '\n'))),
    vendor: named('vendor', product.shape.vendor, firstLeaf),
    productType: named('productType', product.shape.productType, firstLeaf),
    tags: row.tags(itemsOf),
    status,
    unpublished: status === 'draft' || undefined,
  };
}

/** A product has three options, so the third stands for any further ones too. */
const asThree = (values: string[]): string[] =>
  values.length > 3 ? [...values.slice(0, 2), cut(values.slice(2).join(' / '), MAX_NAME).trim()] : values;

/** The options are the attributes that the variations set. One that a variation leaves open reads "Any". */
function withVariations(
  variations: readonly Row[],
  weight?: number,
  soldOut = false,
): Pick<SheetProduct, 'optionNames' | 'variants'> {
  const names = new Map<string, string>();
  const chosen = variations.map((row) => {
    const values = new Map<string, string>();
    for (const number of ATTRIBUTE_NUMBERS) {
      const value = row.line(`option${number}`, variant.shape.options.element);
      const name = value && row.line(`optionName${number}`, product.shape.optionNames.element);
      if (!value || !name) continue;
      if (!names.has(fold(name))) names.set(fold(name), name);
      values.set(fold(name), value.replaceAll('\\,', ','));
    }
    return values;
  });
  if (names.size > 3)
    variations[0]?.warn('', 'A product has three options, so further attributes are joined to the third.');
  if (names.size === 0 && variations.length > 1)
    names.set('', variations[0]?.line('optionName1', product.shape.optionNames.element) || 'Variation');
  const keys = [...names.keys()];
  return {
    optionNames: keys.length > 0 ? asThree([...names.values()]) : undefined,
    variants: variations.map((row, index) => {
      const [own, status] = [variantIn(row, soldOut), row.choice('published', STATUSES)];
      const options = keys.length > 0 ? asThree(keys.map((key) => chosen[index]?.get(key) ?? 'Any')) : undefined;
      // The variations of a draft are drafts too, so only a private one is switched off.
      const offered = status && !/^'?(0[.,]?0*|false)$/i.test(row.cell('published') ?? '');
      return { ...own, options, offered, weightGrams: own.weightGrams ?? weight };
    }),
  };
}

/** `pooled` are the quantities that products keep for all their variations together. */
export function readWooCommerce(rows: readonly Row[]): { products: SheetProduct[]; pooled: number[] } {
  const kinds = new Map(rows.map((row) => [row, kindOf(row)]));
  const variations = new Map<string, Row[]>();
  const families = new Map<Row, Row[]>();
  for (const row of rows.filter((each) => kinds.get(each) === 'variable')) {
    const family: Row[] = [];
    families.set(row, family);
    for (const name of [row.cell('id') && `id:${row.cell('id')}`, unguardCode(row.cell('sku') ?? '')]) {
      if (name && variations.has(fold(name)))
        row.warn('sku', 'An earlier product has the same SKU or ID, and gets the variations that name it.');
      else if (name) variations.set(fold(name), family);
    }
  }
  const parentOf = (row: Row): string => fold(unguardCode(row.cell('parent') ?? '')).replace(/^id:\s+/, 'id:');
  const orphans: Row[] = [];
  for (const row of rows.filter((each) => kinds.get(each) === 'variation'))
    (variations.get(parentOf(row)) ?? orphans).push(row);
  for (const row of orphans)
    row.warn(
      'parent',
      "The file lacks this variation's product, so the row can only change a variant that the store has.",
    );

  const pooled: number[] = [];
  const products = rows.flatMap((row): SheetProduct[] => {
    const kind = kinds.get(row);
    if (kind === 'variation') return [];
    if (kind === 'simple') return [{ ...productIn(row), variants: [variantIn(row)] }];
    const quantity = row.quantity('quantity');
    if (typeof quantity === 'number') {
      pooled.push(quantity);
      row.warn('quantity', 'The store counts stock by variant, so a quantity for a whole product is not stocked.');
    }
    if (kind !== 'variable')
      row.warn('kind', 'A grouped or external product has no variant, so the store cannot sell it.');
    const inStock = row.choice('inStock', IN_STOCK) ?? (quantity ?? 1) > 0;
    return [{ ...productIn(row), ...withVariations(families.get(row) ?? [], gramsOf(row), !inStock) }];
  });
  const unnamed = [...groupBy(orphans, (row) => parentOf(row) || `row ${row.number}`).values()].map((family) => ({
    row: family[0]?.number ?? 0,
    ...withVariations(family),
  }));
  return { products: [...products, ...unnamed], pooled };
}
