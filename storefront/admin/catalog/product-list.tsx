import type { FC } from 'hono/jsx';
import { derived } from '../../../server/engine/derived.ts';
import { rows } from '../../../server/engine/table.ts';
import { variantsOf } from '../../../server/store/catalog/lookups.ts';
import { bulkUpdateProducts } from '../../../server/store/catalog/product-commands.ts';
import { productFilter, searchProducts } from '../../../server/store/catalog/queries.ts';
import { PRODUCT_STATUSES, type Product, type ProductStatus } from '../../../server/store/catalog/records.ts';
import { availableOf } from '../../../server/store/inventory/lookups.ts';
import type { State } from '../../../server/store/state.ts';
import { sum } from '../../../server/values/money.ts';
import { compareText, plural, unique } from '../../../server/values/text.ts';
import { textColumn } from '../../ui/columns.tsx';
import { Status } from '../../ui/content.tsx';
import { Choices, type Option, optionsFrom, Select } from '../../ui/fields.tsx';
import { filterBy, statusTabs } from '../../ui/filters.ts';
import { DialogForm } from '../../ui/form.tsx';
import { RecordCell } from '../../ui/records.tsx';
import { byVersion, type Column } from '../../ui/table.tsx';
import { action } from '../../web/page.ts';
import { useVisit } from '../../web/visit.ts';
import { ADD_OR_REMOVE, BulkTags, tagChangesFrom } from '../frame/bulk-tags.tsx';
import { listPage } from '../frame/list-page.tsx';
import { ImportAndExport } from '../import/export.tsx';
import { collectionOptions } from './collection-list.tsx';
import { priceColumns } from './variant-columns.tsx';

export function productColumns(state: State): Column<Product>[] {
  const available = ({ id }: Product): number | null => {
    const counts = variantsOf(state, id).flatMap((variant) => availableOf(state, variant) ?? []);
    return counts.length > 0 ? sum(counts) : null;
  };
  return [
    {
      label: 'Product',
      cell: ({ id }) => <RecordCell id={id} detail={plural(variantsOf(state, id).length, 'variant')} />,
      sortBy: (product) => product.title,
      notes: ({ id }) => variantsOf(state, id).flatMap((variant) => variant.staffNotes),
    },
    { label: 'Status', cell: (product) => <Status of={product.status} />, sortBy: (product) => product.status },
    textColumn('Type', (product) => product.productType),
    textColumn('Vendor', (product) => product.vendor),
    ...priceColumns(({ id }: Product) => variantsOf(state, id)),
    {
      label: 'Available',
      numeric: true,
      cell: (product) => available(product) ?? <span class="subdued">Not tracked</span>,
      sortBy: (product) => available(product) ?? Number.MAX_SAFE_INTEGER,
    },
  ];
}

const valuesInUse = (state: State, field: 'vendor' | 'productType' | 'tags'): Option[] =>
  derived(state, `values of ${field}`, () =>
    unique(rows(state.products).flatMap((product) => product[field]))
      .filter(Boolean)
      .sort(compareText)
      .map((value) => [value, value]),
  );

const BulkActions: FC = () => (
  <>
    <form action="/admin/bulk-edit" data-takes-selection>
      <button type="submit" class="button">
        Edit variants
      </button>
    </form>
    <DialogForm
      action="status"
      takesSelection
      label="Set status"
      title="Set the status of the selected products"
      confirm="Apply status"
    >
      <Choices name="status" label="Status" options={optionsFrom(PRODUCT_STATUSES)} value="active" />
    </DialogForm>
    <BulkTags of="products" />
    <DialogForm
      action="collection"
      takesSelection
      label="Collection"
      title="Add to or remove from a collection"
      confirm="Apply collection"
    >
      <Choices name="change" label="Change" options={ADD_OR_REMOVE} value="add" inline />
      <Select name="collectionId" label="Collection" options={collectionOptions(useVisit().state)} />
    </DialogForm>
  </>
);

export const productListPage = listPage({
  path: '/admin/products',
  title: 'Products',
  buttons: <ImportAndExport of="products" />,
  add: 'Add product',
  find: searchProducts,
  filter: productFilter,
  search: 'Search products',
  sort: 'Product',
  columns: productColumns,
  tabs: statusTabs(['active', 'draft', 'archived']),
  filters: (state) => [
    filterBy('collectionId', 'collection', collectionOptions(state)),
    filterBy('vendor', 'vendor', valuesInUse(state, 'vendor')),
    filterBy('productType', 'type', valuesInUse(state, 'productType')),
    filterBy('tag', 'tag', valuesInUse(state, 'tags')),
  ],
  selection: byVersion(),
  bulkActions: <BulkActions />,
  actions: {
    status: action(bulkUpdateProducts, (form) => ({
      items: form.selection(),
      status: form.choice<ProductStatus>('status'),
    })),
    tags: action(bulkUpdateProducts, tagChangesFrom),
    collection: action(bulkUpdateProducts, (form) => ({
      items: form.selection(),
      [form.text('change') === 'add' ? 'addToCollectionId' : 'removeFromCollectionId']: form.text('collectionId'),
    })),
  },
});
