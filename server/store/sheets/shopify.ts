import { caseless, fold } from '../../values/text.ts';
import { type ProductStatus, product, variant } from '../catalog/records.ts';
import { unguardCode } from './formula-guard.ts';
import { handlesFor } from './handles.ts';
import { LayoutRefusal, OPTION_NUMBERS } from './layouts.ts';
import { type Reading, type Row, tidyLine } from './row.ts';
import { FIGURES, type SheetProduct, type SheetStock, type SheetVariant } from './sheet.ts';

/** What Shopify writes for a product that has no options. */
export const NO_OPTIONS = { name: 'Title', value: 'Default Title' };

const TRUTHS = { true: true, false: false, yes: true, no: false, 1: true, 0: false };
const STATUSES: Record<string, ProductStatus> = {
  active: 'active',
  draft: 'draft',
  archived: 'archived',
  unlisted: 'draft',
};

type Group = { handle?: string; rows: [Row, ...Row[]] };

/** Rows with one handle are one product, wherever they stand. Without a handle the title decides, or else the SKU. */
function byProduct(rows: readonly Row[]): Group[] {
  const groups = new Map<string, Group>();
  const writtenIn = (row: Row): string => caseless(unguardCode(row.cell('handle') ?? ''));
  const handles = handlesFor(new Set(rows.map(writtenIn).filter(Boolean)));
  for (const row of rows) {
    const handle = handles.get(writtenIn(row));
    if (handle && handle !== writtenIn(row))
      row.warn('handle', 'The handle is respelt in letters a to z, digits and hyphens.');
    // In a file with titles, a product row that has none continues some other row, and nothing says which.
    const continues = row.reading.layout.format === 'shopify-products' && row.column('title') && row.cell('option1');
    const name = row.cell('title')
      ? `title ${row.cell('title')}`
      : !continues && row.cell('sku') && `sku ${row.cell('sku')}`;
    const key = handle ?? (name && caseless(name));
    if (!key) {
      row.error('handle', 'The row names no product. Give it a handle.');
      continue;
    }
    const group = groups.get(key);
    if (group) group.rows.push(row);
    else groups.set(key, { handle, rows: [row] });
  }
  return [...groups.values()];
}

const isDefault = (row: Row): boolean =>
  fold(row.cell('option1') ?? '') === fold(NO_OPTIONS.value) && !row.cell('option2') && !row.cell('option3');

/** Beside other values, "Default Title" is a value like them. */
const hasNoOptions = ({ rows }: Group): boolean =>
  rows.some(isDefault) && rows.every((row) => isDefault(row) || !row.cell('option1'));

function optionsOf(row: Row, plain: boolean): string[] | undefined {
  if (plain && isDefault(row)) return [];
  const values = OPTION_NUMBERS.flatMap((number) => row.line(`option${number}`, variant.shape.options.element) || []);
  return values.length > 0 ? values : undefined;
}

/** The row that gives a product's value for a field: the first that is not blank. */
function rowFor({ rows }: Group, field: string): Row {
  const first = rows.find((row) => row.cell(field)) ?? rows[0];
  const said = (row: Row): string => fold(tidyLine(row.cell(field) ?? ''));
  const value = rows.length > 1 ? said(first) : '';
  const other = rows.find((row) => row !== first && row.cell(field) && said(row) !== value);
  other?.error(field, `Row ${first.number} gives this product another value. Leave one of them blank.`);
  return first;
}

function optionNamesOf(group: Group): string[] | undefined {
  if (hasNoOptions(group)) return [];
  const names = OPTION_NUMBERS.filter((number) => group.rows.some((row) => row.cell(`option${number}`))).flatMap(
    (number) =>
      rowFor(group, `optionName${number}`).line(`optionName${number}`, product.shape.optionNames.element) || [],
  );
  return names.length > 0 ? names : undefined;
}

function stockIn(
  row: Row,
  field: string | number,
  rest: Omit<SheetStock, 'row' | 'column' | 'quantity'>,
): SheetStock[] {
  const quantity = row.quantity(field);
  return quantity === undefined ? [] : [{ row: row.number, column: row.column(field) ?? '', quantity, ...rest }];
}

const VARIANT_FIELDS = [
  'option1',
  'option2',
  'option3',
  'sku',
  'price',
  'compareAt',
  'cost',
  'quantity',
  'weightGrams',
  'offered',
];

function variantIn(row: Row, plain: boolean): SheetVariant {
  if (/^(continue|true)$/i.test(row.cell('oversells') ?? ''))
    row.warn('oversells', 'The store never sells more of a tracked variant than is available.');
  if (!/^(manual)?$/i.test(row.cell('fulfilledBy') ?? ''))
    row.warn('fulfilledBy', 'The store ships every order itself.');
  const tracker = row.cell('tracked');
  return {
    row: row.number,
    sku: row.sku(),
    options: optionsOf(row, plain),
    price: row.amount('price') ?? undefined,
    compareAt: row.amount('compareAt'),
    cost: row.amount('cost'),
    weightGrams: row.grams('weightGrams'),
    offered: row.choice('offered', TRUTHS),
    tracked: tracker === undefined ? undefined : !/^(|false|no|none|0)$/i.test(tracker),
    stock: stockIn(row, 'quantity', { counts: 'available' }),
  };
}

function variantsIn(group: Group): SheetVariant[] {
  const plain = hasNoOptions(group);
  // A row with none of these only adds a picture.
  return group.rows
    .filter((row) => VARIANT_FIELDS.some((field) => row.cell(field)))
    .map((row) => variantIn(row, plain));
}

/** The store has one sales channel, so a product is active only if both columns say so. */
function statusOf(group: Group): Pick<SheetProduct, 'status' | 'unpublished'> {
  const row = rowFor(group, 'status');
  const [status, published] = [row.choice('status', STATUSES), rowFor(group, 'published').choice('published', TRUTHS)];
  if (status && published !== undefined && published !== (status === 'active')) {
    const both = `set ${row.column('status')} to active and ${row.column('published')} to true`;
    row.warn(
      published ? 'published' : 'status',
      `Only one of two columns puts the product on sale, so it is kept from shoppers. To sell it, ${both}.`,
    );
  } else if (fold(row.cell('status') ?? '') === 'unlisted') {
    row.warn('status', 'The store has no unlisted products, so this one is a draft.');
  }
  if (published === false && (status ?? 'active') === 'active') return { status: 'draft', unpublished: true };
  return { status: status ?? (published ? 'active' : undefined) };
}

export function readShopifyProducts(rows: readonly Row[]): SheetProduct[] {
  const { shape } = product;
  return byProduct(rows).map((group) => ({
    row: group.rows[0].number,
    handle: group.handle,
    title: rowFor(group, 'title').line('title', shape.title) || undefined,
    description: rowFor(group, 'description').html('description'),
    vendor: rowFor(group, 'vendor').line('vendor', shape.vendor),
    productType: rowFor(group, 'productType').line('productType', shape.productType),
    tags: rowFor(group, 'tags').tags((cell) => cell.split(',')),
    ...statusOf(group),
    seoTitle: rowFor(group, 'seoTitle').prose('seoTitle', shape.seoTitle, tidyLine),
    seoDescription: rowFor(group, 'seoDescription').prose('seoDescription', shape.seoDescription),
    optionNames: optionNamesOf(group),
    variants: variantsIn(group),
  }));
}

const QUANTITY_FIELDS = ['onHandNew', 'onHand', 'onHandCurrent', 'available'];

/** Without a column for the quantity, each unknown column is a location. */
export const hasLocationColumns = ({ layout }: Reading): boolean =>
  layout.format === 'shopify-inventory' &&
  ![...QUANTITY_FIELDS, 'location'].some((field) => layout.positions.has(field));

function levelsIn(row: Row): SheetStock[] {
  if (hasLocationColumns(row.reading)) {
    return row.unknown.flatMap((at) => stockIn(row, at, { location: row.column(at), counts: 'available' }));
  }
  const location = row.line('location', product.shape.title);
  if (location === '') row.error('location', 'Name the location.');
  const field = QUANTITY_FIELDS.find((each) => row.cell(each));
  if (!field) return [];
  const unchanged = (field !== 'onHandNew' && row.column('onHandNew') !== undefined) || undefined;
  const reported = FIGURES.flatMap((figure) => {
    const units = figure === field ? undefined : row.reported(figure);
    return units === undefined ? [] : { column: row.column(figure) ?? '', figure, units };
  });
  const current = field === 'onHandNew' ? row.quantity('onHandCurrent') : undefined;
  const counts = field === 'available' ? 'available' : 'onHand';
  return stockIn(row, field, { location, counts, current, unchanged, reported });
}

export function readShopifyInventory(rows: readonly Row[], reading: Reading): SheetProduct[] {
  const { positions, unknown } = reading.layout;
  if (hasLocationColumns(reading) ? unknown.size === 0 : !QUANTITY_FIELDS.some((field) => positions.has(field))) {
    throw new LayoutRefusal('This inventory file has no column for the quantity. Add "On hand".');
  }
  return byProduct(rows).map((group) => {
    const variants = new Map<string, SheetVariant>();
    const places = new Map<string, number>();
    const plain = hasNoOptions(group);
    for (const row of group.rows) {
      const [options, sku] = [optionsOf(row, plain), row.sku()];
      const key = JSON.stringify(options ?? caseless(sku ?? row.cell('sku') ?? ''));
      const each = variants.get(key) ?? { row: row.number, sku, options, stock: [] };
      variants.set(key, each);
      for (const level of levelsIn(row)) {
        const place = `${key} ${caseless(level.location ?? '')}`;
        if (places.has(place)) row.error('location', `Row ${places.get(place)} has the same variant and location.`);
        else each.stock.push(level);
        places.set(place, row.number);
      }
    }
    return {
      row: group.rows[0].number,
      handle: group.handle,
      title: group.rows[0].line('title', product.shape.title) || undefined,
      optionNames: optionNamesOf(group),
      variants: [...variants.values()],
    };
  });
}
