import type { FC } from 'hono/jsx';
import { rows } from '../../../server/engine/table.ts';
import { get } from '../../../server/engine/transaction.ts';
import {
  createCollection,
  deleteCollection,
  updateCollection,
} from '../../../server/store/catalog/collection-commands.ts';
import { productsIn } from '../../../server/store/catalog/lookups.ts';
import type { Collection } from '../../../server/store/catalog/records.ts';
import { figureColumn } from '../../ui/columns.tsx';
import { LinkButton } from '../../ui/content.tsx';
import { TextArea, TextField } from '../../ui/fields.tsx';
import { DialogForm } from '../../ui/form.tsx';
import { List } from '../../ui/list.tsx';
import { DeleteButton, EditDialog } from '../../ui/record-actions.tsx';
import { RecordLink, Thumbnail } from '../../ui/records.tsx';
import { action, createAction, type Page, thisRecord } from '../../web/page.ts';
import type { PostedForm } from '../../web/posted-form.ts';
import { Layout } from '../frame/layout.tsx';
import { productColumns } from './product-columns.tsx';

const CollectionFields: FC<{ collection?: Collection }> = ({ collection }) => (
  <>
    <TextField name="title" label="Title" value={collection?.title} />
    <TextArea name="description" label="Description" value={collection?.description} rows={3} />
    <TextField name="handle" label="URL handle" prefix="/collections/" value={collection?.handle} />
  </>
);

const collectionFrom = (form: PostedForm) => ({
  title: form.text('title'),
  description: form.text('description'),
  handle: form.optional('text', 'handle') ?? undefined,
});

const listPage: Page = {
  path: '/admin/collections',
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

const collectionPage: Page = {
  path: '/admin/collections/:id',
  View({ state, id }) {
    const collection = get(state, 'collections', id);
    const { title } = collection;
    const products = productsIn(state, id);
    const actions = (
      <>
        <LinkButton href={`/shop/collections/${collection.handle}`} icon="eye">
          View in shop
        </LinkButton>
        <EditDialog title="Edit this collection">
          <CollectionFields collection={collection} />
        </EditDialog>
        {products.length === 0 && <DeleteButton noun="collection" name={title} />}
      </>
    );
    return (
      <Layout
        title={title}
        subtitle={collection.description}
        back={['Collections', '/admin/collections']}
        actions={actions}
      >
        <List noun="products" sort="Product" rows={products} columns={productColumns(state)} />
        <p class="subdued">
          To add or remove products, select them in the <a href="/admin/products">product list</a> and choose
          Collection.
        </p>
      </Layout>
    );
  },
  actions: {
    save: action(updateCollection, (form, { id }) => ({ id, ...collectionFrom(form) })),
    remove: action(deleteCollection, thisRecord, () => '/admin/collections'),
  },
};

export const collectionPages: Page[] = [listPage, collectionPage];
