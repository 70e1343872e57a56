import { fold } from '../../values/text.ts';
import { type ProductStatus, product, variant } from '../catalog/records.ts';
import { unguardCode, unguardText } from './formula-guard.ts';
import { htmlToText } from './html.ts';
import { ATTRIBUTE_NUMBERS, GRAMS_IN } from './layouts.ts';
import { type Row, tidyLine } from './row.ts';
import { quoted, type SheetProduct, type SheetVariant } from './sheet.ts';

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

/** A list's items are separated by commas, and a comma within one has a backslash before it. */
const itemsOf = (cell: string): string[] =>
  cell.split(/(?<!\\),/).map((item) => htmlToText(item.replaceAll('\\,', ',')));

/** The type is a list too, as in `simple, downloadable, virtual`. */
function kindOf(row: Row): Kind | undefined {
  const words = fold(row.cell('kind') ?? '').split(/[\s,']+/);
  const kind = KINDS.find((each) => words.includes(each));
  if (kind) return kind;
  if (words.every((word) => ['', 'virtual', 'downloadable'].includes(word)))
    return row.cell('parent') ? 'variation' : 'simple';
  return row.error(
    'kind',
    `${quoted(row.cell('kind') ?? '')} is none of WooCommerce's own types: ${KINDS.join(', ')}.`,
  );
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

function variantIn(row: Row): SheetVariant {
  const quantity = fold(row.cell('quantity') ?? '') === 'parent' ? undefined : row.quantity('quantity');
  const column = row.column('quantity') ?? '';
  return {
    row: row.number,
    sku: row.sku(),
    ...pricesOf(row),
    cost: row.amount('cost'),
    weightGrams: gramsOf(row),
    tracked: row.cell('quantity') === undefined ? undefined : quantity !== undefined,
    stock: quantity === undefined ? [] : [{ row: row.number, column, quantity, counts: 'available' }],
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
  return {
    row: row.number,
    title: named('title', product.shape.title, htmlToText) || undefined,
    description: row.html(text, (html) => html.replace(/\\(\\?)n/g, (_, escaped) => (escaped ? '\\n' : '\n'))),
    vendor: named('vendor', product.shape.vendor, firstLeaf),
    productType: named('productType', product.shape.productType, firstLeaf),
    tags: row.tags(itemsOf),
    status: row.choice('published', STATUSES),
  };
}

/** The options are the attributes that the variations set. One that a variation leaves open reads "Any". */
function withVariations(parent: Row, variations: readonly Row[]): Pick<SheetProduct, 'optionNames' | 'variants'> {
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
    parent.error('', `The variations differ in ${names.size} attributes. A product has at most three options.`);
  const keys = [...names.keys()].slice(0, 3);
  const weight = gramsOf(parent);
  return {
    optionNames: keys.length > 0 ? [...names.values()].slice(0, 3) : undefined,
    variants: variations.map((row, index) => {
      const [own, status] = [variantIn(row), row.choice('published', STATUSES)];
      const options = keys.length > 0 ? keys.map((key) => chosen[index]?.get(key) ?? 'Any') : undefined;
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
      if (name && variations.has(fold(name))) row.error('sku', `Another variable product is also ${quoted(name)}.`);
      else if (name) variations.set(fold(name), family);
    }
  }
  for (const row of rows.filter((each) => kinds.get(each) === 'variation')) {
    const parent = unguardCode(row.cell('parent') ?? '');
    const family = variations.get(fold(parent).replace(/^id:\s+/, 'id:'));
    if (family) family.push(row);
    else row.error('parent', `The file has no variable product ${quoted(parent)} for this variation. Add its row.`);
  }

  const pooled: number[] = [];
  const products = rows.flatMap((row): SheetProduct[] => {
    const kind = kinds.get(row);
    if (kind === undefined || kind === 'variation') return [];
    if (!row.cell('title') && !row.cell('sku'))
      row.error('title', 'The row names no product. Give it a name or a SKU.');
    if (kind === 'simple') return [{ ...productIn(row), variants: [variantIn(row)] }];
    const quantity = row.quantity('quantity');
    if (typeof quantity === 'number') {
      pooled.push(quantity);
      row.warn('quantity', 'The store counts stock by variant, so a quantity for a whole product is not stocked.');
    }
    if (kind !== 'variable')
      row.warn('kind', 'A grouped or external product has no variant, so the store cannot sell it.');
    return [{ ...productIn(row), ...withVariations(row, families.get(row) ?? []) }];
  });
  return { products, pooled };
}
