import { get } from '../../../server/engine/transaction.ts';
import { deleteCollection, updateCollection } from '../../../server/store/catalog/collection-commands.ts';
import { productsIn } from '../../../server/store/catalog/lookups.ts';
import { LinkButton } from '../../ui/content.tsx';
import { List } from '../../ui/list.tsx';
import { DeleteButton, EditDialog } from '../../ui/record-actions.tsx';
import { action, type Page, thisRecord } from '../../web/page.ts';
import { Layout, useListLink } from '../frame/layout.tsx';
import { RecordHistory } from '../frame/record-layout.tsx';
import { CollectionFields, collectionFrom } from './collection-form.tsx';
import { productColumns } from './product-list.tsx';

export const collectionPage: Page = {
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
      <Layout title={title} subtitle={collection.description} back={useListLink()} actions={actions}>
        <List noun="products" sort="Product" rows={products} columns={productColumns(state)} />
        <p class="subdued">
          To add or remove products, select them in the <a href="/admin/products">product list</a> and choose
          Collection.
        </p>
        <RecordHistory />
      </Layout>
    );
  },
  actions: {
    save: action(updateCollection, (form, { id }) => ({ id, ...collectionFrom(form) })),
    remove: action(deleteCollection, thisRecord, () => '/admin/collections'),
  },
};
