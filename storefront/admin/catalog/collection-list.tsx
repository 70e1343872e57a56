import { rows } from '../../../server/engine/table.ts';
import { createCollection } from '../../../server/store/catalog/collection-commands.ts';
import { productsIn } from '../../../server/store/catalog/lookups.ts';
import type { Collection } from '../../../server/store/catalog/records.ts';
import type { State } from '../../../server/store/state.ts';
import { compareText, searchFor } from '../../../server/values/text.ts';
import { figureColumn } from '../../ui/columns.tsx';
import type { Option } from '../../ui/fields.tsx';
import { DialogForm } from '../../ui/form.tsx';
import { List } from '../../ui/list.tsx';
import { RecordLink, Thumbnail } from '../../ui/records.tsx';
import { createAction, type Page } from '../../web/page.ts';
import { Layout } from '../frame/layout.tsx';
import { CollectionFields, collectionFrom } from './collection-form.tsx';

export const collectionOptions = (state: State): Option[] =>
  rows(state.collections)
    .map(({ id, title }): Option => [id, title])
    .sort((a, b) => compareText(a[1], b[1]));

export const collectionListPage: Page = {
  path: '/admin/collections',
  title: 'Collections',
  View({ state }) {
    const size = ({ id }: Collection): number => productsIn(state, id).length;
    return (
      <Layout
        title="Collections"
        actions={
          <DialogForm
            action="create"
            look="primary"
            icon="plus"
            label="Add collection"
            title="Add a collection"
            confirm="Save"
          >
            <CollectionFields />
          </DialogForm>
        }
      >
        <List
          noun="collections"
          sort="Collection"
          rows={rows(state.collections)}
          columns={[
            {
              label: 'Collection',
              sortBy: ({ title }) => title,
              cell: ({ id }) => (
                <div class="record-cell">
                  <Thumbnail of={productsIn(state, id)[0]?.id ?? id} icon="layers" />
                  <RecordLink id={id} />
                </div>
              ),
            },
            { label: 'Description', cell: ({ description }) => description },
            figureColumn('Products', size),
          ]}
        />
      </Layout>
    );
  },
  actions: { create: createAction(createCollection, '/admin/collections', collectionFrom) },
};

export function searchCollections(state: State, { q }: { q: string }): Collection[] {
  const matches = searchFor(q);
  return rows(state.collections).filter(({ title }) => matches(() => [title]));
}
