import type { FC } from 'hono/jsx';
import { find } from '../../../server/engine/table.ts';
import { get } from '../../../server/engine/transaction.ts';
import { labelOf } from '../../../server/store/labels.ts';
import { needsReorder, positionOf, purchasesOf } from '../../../server/store/purchasing/lookups.ts';
import { namesOf, searchSupplierItems, supplierItemFilter } from '../../../server/store/purchasing/queries.ts';
import type { SupplierItem } from '../../../server/store/purchasing/records.ts';
import {
  createSupplierItem,
  deleteSupplierItem,
  updateSupplierItem,
} from '../../../server/store/purchasing/supplier-commands.ts';
import { formatMoney } from '../../../server/values/money.ts';
import { figureColumn } from '../../ui/columns.tsx';
import { AddButton, Badge, Card, Columns, FactsCard, Figures, LinkButton } from '../../ui/content.tsx';
import { FieldRow, MoneyField, Select, TextField } from '../../ui/fields.tsx';
import { tabsFor } from '../../ui/filters.ts';
import { Form, SaveBar } from '../../ui/form.tsx';
import { List } from '../../ui/list.tsx';
import { Picker } from '../../ui/picker.tsx';
import { DeleteButton } from '../../ui/record-actions.tsx';
import { RecordCell, RecordLink } from '../../ui/records.tsx';
import { action, createAction, type Page, thisRecord } from '../../web/page.ts';
import type { PostedForm } from '../../web/posted-form.ts';
import { filterFrom } from '../../web/visit.ts';
import { FormLayout, Layout } from '../frame/layout.tsx';
import { RecordHistory, RecordLayout } from '../frame/record-layout.tsx';
import { PurchasesCard, supplierOptions, suppliersFilter } from './purchase-list.tsx';

const TermsCard: FC<{ item?: SupplierItem }> = ({ item }) => (
  <Card title="Terms">
    <FieldRow>
      <MoneyField name="unitCost" label="Unit cost" value={item?.unitCost} hint="New order lines start from this." />
      <TextField name="casePack" label="Case pack" value={item?.casePack ?? 1} hint="Units in one case." />
    </FieldRow>
    <FieldRow>
      <TextField
        name="reorderPoint"
        label="Reorder point"
        value={item?.reorderPoint}
        hint="Blank if it is not reordered from this supplier."
      />
      <TextField
        name="targetStock"
        label="Target stock"
        value={item?.targetStock}
        hint="What a reorder brings the position up to."
      />
    </FieldRow>
  </Card>
);

const termsFrom = (form: PostedForm) => ({
  unitCost: form.amount('unitCost'),
  casePack: form.integer('casePack'),
  reorderPoint: form.optional('integer', 'reorderPoint'),
  targetStock: form.optional('integer', 'targetStock'),
});

const listPage: Page = {
  path: '/admin/supplier-items',
  View(visit) {
    const { state } = visit;
    const filter = filterFrom(visit, supplierItemFilter);
    const supplier = find(state.suppliers, filter.supplierId ?? '');
    const items = searchSupplierItems(state, filter).map((item) => ({
      ...item,
      ...namesOf(state, item.variantId),
      ...positionOf(state, item.variantId),
    }));
    type Item = (typeof items)[number];
    const forSupplier = supplier ? `?supplierId=${supplier.id}` : '';
    const actions = (
      <>
        <LinkButton href={`/admin/supplier-items/new${forSupplier}`} icon="plus">
          Add item
        </LinkButton>
        <AddButton href={`/admin/purchase-orders/new${forSupplier}`}>New purchase order</AddButton>
      </>
    );
    return (
      <Layout
        title={supplier ? `Items from ${supplier.name}` : 'Supplier items'}
        subtitle="Position is available plus incoming plus unsent purchase orders, over all locations."
        back={supplier ? [supplier.name, `/admin/suppliers/${supplier.id}`] : ['Suppliers', '/admin/suppliers']}
        actions={actions}
      >
        <List
          noun="items"
          search="Search by product, SKU or supplier"
          sort="Variant"
          rows={items}
          tabs={tabsFor('stock', 'Stock', [['low', 'To reorder']])}
          filters={[suppliersFilter(state)]}
          columns={[
            {
              label: 'Variant',
              cell: ({ id, title, sku, supplierId }) => (
                <RecordCell id={id} label={title} detail={supplier ? sku : `${sku} · ${labelOf(state, supplierId)}`} />
              ),
              sortBy: ({ title }) => title,
            },
            figureColumn('Unit cost', (item: Item) => item.unitCost, formatMoney),
            figureColumn('Case pack', (item: Item) => item.casePack),
            figureColumn('Available', (item: Item) => item.available),
            figureColumn('Incoming', (item: Item) => item.incoming),
            figureColumn('Unsent', (item: Item) => item.unsent),
            {
              ...figureColumn('Position', (item: Item) => item.position),
              cell: (item) =>
                needsReorder(state, item) ? <Badge tone="warning">{item.position}</Badge> : item.position,
            },
            { label: 'Reorder point', numeric: true, cell: (item) => item.reorderPoint ?? '–' },
            { label: 'Target', numeric: true, cell: (item) => item.targetStock ?? '–' },
          ]}
        />
      </Layout>
    );
  },
};

const newPage: Page = {
  path: '/admin/supplier-items/new',
  View: ({ state, query }) => (
    <FormLayout title="Add supplier item" back={['Supplier items', '/admin/supplier-items']} narrow action="create">
      <Card>
        <Select name="supplierId" label="Supplier" options={supplierOptions(state)} value={query.get('supplierId')} />
        <Picker name="variantId" label="Variant" source="variants" browse="Choose variant" value={[]} single />
      </Card>
      <TermsCard />
    </FormLayout>
  ),
  actions: {
    create: createAction(createSupplierItem, '/admin/supplier-items', (form) => ({
      supplierId: form.chosen('supplierId'),
      variantId: form.chosen('variantId'),
      ...termsFrom(form),
    })),
  },
};

const itemPage: Page = {
  path: '/admin/supplier-items/:id',
  View({ state, id }) {
    const item = get(state, 'supplierItems', id);
    const { supplierId, variantId, version } = item;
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
          <Form action="save" version={version}>
            <TermsCard item={item} />
            <SaveBar cancel={siblings} />
          </Form>
        </Columns>
      </RecordLayout>
    );
  },
  actions: {
    save: action(updateSupplierItem, (form, { id }) => ({ id, ...termsFrom(form) })),
    remove: action(deleteSupplierItem, thisRecord, () => '/admin/supplier-items'),
  },
};

export const supplierItemPages: Page[] = [listPage, newPage, itemPage];
