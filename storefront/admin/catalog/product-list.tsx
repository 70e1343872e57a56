import type { FC } from 'hono/jsx';
import { derived } from '../../../server/engine/derived.ts';
import { rows } from '../../../server/engine/table.ts';
import { bulkUpdateProducts } from '../../../server/store/catalog/product-commands.ts';
import { productFilter, searchProducts } from '../../../server/store/catalog/queries.ts';
import { PRODUCT_STATUSES, type ProductStatus } from '../../../server/store/catalog/records.ts';
import type { State } from '../../../server/store/state.ts';
import { compareText, unique } from '../../../server/values/text.ts';
import { AddButton } from '../../ui/content.tsx';
import { Choices, type Option, optionsFrom, Select, TextField } from '../../ui/fields.tsx';
import { filterBy, statusTabs } from '../../ui/filters.ts';
import { DialogForm } from '../../ui/form.tsx';
import { List } from '../../ui/list.tsx';
import { action, type Page } from '../../web/page.ts';
import { filterFrom } from '../../web/visit.ts';
import { Layout } from '../frame/layout.tsx';
import { ImportAndExport } from '../import/export.tsx';
import { collectionOptions, productColumns } from './product-columns.tsx';

const ADD_OR_REMOVE = optionsFrom(['add', 'remove']);

const valuesInUse = (state: State, field: 'vendor' | 'productType' | 'tags'): Option[] =>
  derived(state, `values of ${field}`, () =>
    unique(rows(state.products).flatMap((product) => product[field]))
      .filter(Boolean)
      .sort(compareText)
      .map((value) => [value, value]),
  );

const BulkActions: FC<{ state: State }> = ({ state }) => (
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
    <DialogForm
      action="tags"
      takesSelection
      label="Tags"
      title="Change the tags of the selected products"
      confirm="Apply tags"
    >
      <Choices name="change" label="Change" options={ADD_OR_REMOVE} value="add" inline />
      <TextField name="tags" label="Tags" hint="Separate tags with commas." />
    </DialogForm>
    <DialogForm
      action="collection"
      takesSelection
      label="Collection"
      title="Add to or remove from a collection"
      confirm="Apply collection"
    >
      <Choices name="change" label="Change" options={ADD_OR_REMOVE} value="add" inline />
      <Select name="collectionId" label="Collection" options={collectionOptions(state)} />
    </DialogForm>
  </>
);

export const productListPage: Page = {
  path: '/admin/products',
  View(visit) {
    const { state } = visit;
    return (
      <Layout
        title="Products"
        actions={
          <>
            <ImportAndExport of="products" />
            <AddButton href="/admin/products/new">Add product</AddButton>
          </>
        }
      >
        <List
          noun="products"
          search="Search products"
          sort="Product"
          rows={() => searchProducts(state, filterFrom(visit, productFilter))}
          columns={productColumns(state)}
          tabs={statusTabs(['active', 'draft', 'archived'])}
          filters={[
            filterBy('collectionId', 'collection', collectionOptions(state)),
            filterBy('vendor', 'vendor', valuesInUse(state, 'vendor')),
            filterBy('productType', 'type', valuesInUse(state, 'productType')),
            filterBy('tag', 'tag', valuesInUse(state, 'tags')),
          ]}
          selection={{ value: ({ id, version }) => `${id}:${version}`, label: ({ title }) => title }}
          bulkActions={<BulkActions state={state} />}
        />
      </Layout>
    );
  },
  actions: {
    status: action(bulkUpdateProducts, (form) => ({
      items: form.selection(),
      status: form.choice<ProductStatus>('status'),
    })),
    tags: action(bulkUpdateProducts, (form) => {
      const tags = form.commaList('tags');
      if (tags.length === 0) form.mistakes.tags = 'Enter at least one tag.';
      return { items: form.selection(), [form.text('change') === 'add' ? 'addTags' : 'removeTags']: tags };
    }),
    collection: action(bulkUpdateProducts, (form) => ({
      items: form.selection(),
      [form.text('change') === 'add' ? 'addToCollectionId' : 'removeFromCollectionId']: form.text('collectionId'),
    })),
  },
};
