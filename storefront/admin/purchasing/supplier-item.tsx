import { get } from '../../../server/engine/transaction.ts';
import { labelOf } from '../../../server/store/labels.ts';
import { needsReorder, positionOf, purchasesOf } from '../../../server/store/purchasing/lookups.ts';
import { namesOf } from '../../../server/store/purchasing/queries.ts';
import { deleteSupplierItem, updateSupplierItem } from '../../../server/store/purchasing/supplier-commands.ts';
import { Badge, Columns, FactsCard, Figures } from '../../ui/content.tsx';
import { DeleteButton } from '../../ui/record-actions.tsx';
import { RecordLink } from '../../ui/records.tsx';
import { action, type Page, thisRecord } from '../../web/page.ts';
import { RecordForm, RecordHistory, RecordLayout } from '../frame/record-layout.tsx';
import { PurchasesCard } from './purchase-list.tsx';
import { supplyTermsFrom, TermsCard } from './supplier-item-form.tsx';

export const supplierItemPage: Page = {
  path: '/admin/supplier-items/:id',
  View({ state, id }) {
    const item = get(state, 'supplierItems', id);
    const { supplierId, variantId } = item;
    const { title, sku } = namesOf(state, variantId);
    const { available, incoming, unsent, position } = positionOf(state, variantId);
    const siblings = `/admin/supplier-items?supplierId=${supplierId}`;
    const actions = <DeleteButton noun="item" name={labelOf(state, id)} />;
    const side = (
      <>
        <FactsCard
          title="Details"
          items={[
            ['Supplier', <RecordLink id={supplierId} />],
            ['Variant', <RecordLink id={variantId} label={sku || title} />],
          ]}
        />
        <PurchasesCard purchases={purchasesOf(state, variantId)} all={`variantId=${variantId}`} />
        <RecordHistory />
      </>
    );
    return (
      <RecordLayout
        title={title}
        badge={needsReorder(state, item) && <Badge tone="warning">To reorder</Badge>}
        back={[`Items from ${labelOf(state, supplierId)}`, siblings]}
        actions={actions}
      >
        <Figures
          items={[
            { label: 'Available', value: available, note: 'At all locations' },
            { label: 'Incoming', value: incoming, note: 'Not yet on hand' },
            { label: 'Unsent', value: unsent, note: 'On orders not sent yet' },
            { label: 'Position', value: position, note: 'All three together' },
          ]}
        />
        <Columns side={side}>
          <RecordForm cancel={siblings}>
            <TermsCard item={item} />
          </RecordForm>
        </Columns>
      </RecordLayout>
    );
  },
  actions: {
    save: action(updateSupplierItem, (form, { id }) => ({ id, ...supplyTermsFrom(form) })),
    remove: action(deleteSupplierItem, thisRecord, () => '/admin/supplier-items'),
  },
};
