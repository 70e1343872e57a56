import { find } from '../../../server/engine/table.ts';
import { labelOf } from '../../../server/store/labels.ts';
import { needsReorder, positionOf } from '../../../server/store/purchasing/lookups.ts';
import { namesOf, searchSupplierItems, supplierItemFilter } from '../../../server/store/purchasing/queries.ts';
import { formatMoney } from '../../../server/values/money.ts';
import { figureColumn } from '../../ui/columns.tsx';
import { AddButton, Badge, LinkButton } from '../../ui/content.tsx';
import { tabsFor } from '../../ui/filters.ts';
import { List } from '../../ui/list.tsx';
import { RecordCell } from '../../ui/records.tsx';
import type { Page } from '../../web/page.ts';
import { filterFrom } from '../../web/visit.ts';
import { Layout } from '../frame/layout.tsx';
import { suppliersFilter } from './supplier-list.tsx';

export const supplierItemListPage: Page = {
  path: '/admin/supplier-items',
  title: 'Supplier items',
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
