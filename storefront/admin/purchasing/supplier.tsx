import { get } from '../../../server/engine/transaction.ts';
import { purchasesOf, supplierItemsOf } from '../../../server/store/purchasing/lookups.ts';
import { searchSupplierItems } from '../../../server/store/purchasing/queries.ts';
import { deleteSupplier, updateSupplier } from '../../../server/store/purchasing/supplier-commands.ts';
import { siteOf } from '../../../server/store/sourcing/lookups.ts';
import { plural } from '../../../server/values/text.ts';
import { AddButton, Columns, FactsCard, LinkButton } from '../../ui/content.tsx';
import { DeleteButton } from '../../ui/record-actions.tsx';
import { action, type Page, thisRecord } from '../../web/page.ts';
import { RecordForm, RecordHistory, RecordLayout } from '../frame/record-layout.tsx';
import { PurchasesCard } from './purchase-list.tsx';
import { SupplierFields, supplierFrom } from './supplier-form.tsx';

export const supplierPage: Page = {
  path: '/admin/suppliers/:id',
  View({ state, id }) {
    const supplier = get(state, 'suppliers', id);
    const purchases = purchasesOf(state, id);
    const items = `/admin/supplier-items?supplierId=${id}`;
    const site = siteOf(state, supplier.name);
    const low = searchSupplierItems(state, { supplierId: id, stock: 'low' });
    const leading = site && (
      <LinkButton href={`/sites/suppliers/${site.handle}`} icon="globe">
        Website
      </LinkButton>
    );
    const actions = (
      <>
        {purchases.length === 0 && <DeleteButton noun="supplier" name={supplier.name} />}
        <AddButton href={`/admin/purchase-orders/new?supplierId=${id}`}>New purchase order</AddButton>
      </>
    );
    const side = (
      <>
        <FactsCard
          title="Items"
          actions={<a href={items}>View items</a>}
          items={[
            ['Listed', plural(supplierItemsOf(state, id).length, 'variant')],
            ['To reorder', <a href={`${items}&stock=low`}>{plural(low.length, 'variant')}</a>],
          ]}
        />
        <PurchasesCard purchases={purchases} all={`supplierId=${id}`} />
        <RecordHistory />
      </>
    );
    return (
      <RecordLayout title={supplier.name} leadingActions={leading} actions={actions}>
        <Columns side={side}>
          <RecordForm>
            <SupplierFields supplier={supplier} />
          </RecordForm>
        </Columns>
      </RecordLayout>
    );
  },
  actions: {
    save: action(updateSupplier, (form, { id }) => ({ id, ...supplierFrom(form) })),
    remove: action(deleteSupplier, thisRecord, () => '/admin/suppliers'),
  },
};
