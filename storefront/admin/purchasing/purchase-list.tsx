import type { FC } from 'hono/jsx';
import { labelOf } from '../../../server/store/labels.ts';
import { isOverdue, purchaseFilter, searchPurchases } from '../../../server/store/purchasing/queries.ts';
import {
  awaitsPutAway,
  hasLostApproval,
  PURCHASE_STATUSES,
  type PurchaseOrder,
  purchaseNumber,
  totalOf,
} from '../../../server/store/purchasing/records.ts';
import { formatMoney, sum } from '../../../server/values/money.ts';
import { shortDate } from '../../../server/values/time.ts';
import { createdColumn, figureColumn, linkColumn, STATUS_COLUMN, textColumn } from '../../ui/columns.tsx';
import { AddButton, Badge, LinkButton, Status } from '../../ui/content.tsx';
import { optionsFrom } from '../../ui/fields.tsx';
import { filterBy, tabsFor } from '../../ui/filters.ts';
import { List } from '../../ui/list.tsx';
import { RecordLink } from '../../ui/records.tsx';
import { TableCard } from '../../ui/table.tsx';
import type { Page } from '../../web/page.ts';
import { filterFrom, useVisit } from '../../web/visit.ts';
import { Layout } from '../frame/layout.tsx';
import { locationFilter } from '../inventory/location-list.tsx';
import { suppliersFilter } from './supplier-list.tsx';

export const sentDay = ({ sentOn }: PurchaseOrder): string => (sentOn ? shortDate(sentOn) : '–');

export const expectedDay = ({ expectedOn, status }: PurchaseOrder): string =>
  expectedOn && status !== 'cancelled' ? shortDate(expectedOn) : '–';

export const PurchaseStatus: FC<{ order: PurchaseOrder }> = ({ order }) => (
  <>
    <Status of={order.status} /> {isOverdue(order, useVisit().state) && <Badge tone="critical">Overdue</Badge>}{' '}
    {hasLostApproval(order) && <Badge tone="warning">To approve</Badge>}{' '}
    {awaitsPutAway(order) && <Badge tone="warning">To put away</Badge>}
  </>
);

/** The latest few, for a side column. `all` is the list's query for every one of them. */
export const PurchasesCard: FC<{ purchases: readonly PurchaseOrder[]; all: string }> = ({ purchases, all }) => (
  <TableCard
    title="Purchase orders"
    actions={purchases.length > 5 && <a href={`/admin/purchase-orders?${all}`}>View all</a>}
    rows={purchases.slice(-5).reverse()}
    empty="None yet."
    columns={[linkColumn('Order'), STATUS_COLUMN]}
  />
);

const STAGE_TABS = tabsFor('stage', 'Stage', [
  ['open', 'Open'],
  ['to_approve', 'To approve'],
  ['overdue', 'Overdue'],
  ['to_put_away', 'To put away'],
]);

export const purchaseListPage: Page = {
  path: '/admin/purchase-orders',
  title: 'Purchase orders',
  View(visit) {
    const { state } = visit;
    const filter = filterFrom(visit, purchaseFilter);
    const supplierOf = (order: PurchaseOrder): string => labelOf(state, order.supplierId);
    const actions = (
      <>
        <LinkButton href="/admin/supplier-items?stock=low" icon="list">
          Items to reorder
        </LinkButton>
        <AddButton href="/admin/purchase-orders/new">New purchase order</AddButton>
      </>
    );
    return (
      <Layout
        title="Purchase orders"
        subtitle={
          filter.variantId && (
            <>
              Only those for <RecordLink id={filter.variantId} />
            </>
          )
        }
        actions={actions}
      >
        <List
          noun="purchase orders"
          search="Search by number, supplier, SKU or delivery note"
          sort="-Order"
          keep={['variantId']}
          rows={searchPurchases(state, filter)}
          tabs={STAGE_TABS}
          filters={[
            filterBy('status', 'status', optionsFrom(PURCHASE_STATUSES), 'Any status'),
            suppliersFilter(state),
            locationFilter(state),
          ]}
          columns={[
            linkColumn('Order', purchaseNumber),
            textColumn('Supplier', supplierOf),
            { label: 'Status', cell: (order) => <PurchaseStatus order={order} /> },
            createdColumn('Raised'),
            { label: 'Sent', cell: sentDay, sortBy: (order) => order.sentOn ?? '' },
            { label: 'Expected', cell: expectedDay, sortBy: (order) => order.expectedOn ?? '' },
            figureColumn('Units', ({ lines }: PurchaseOrder) => sum(lines.map((line) => line.quantity))),
            figureColumn<PurchaseOrder>('Total', totalOf, formatMoney),
          ]}
        />
      </Layout>
    );
  },
};
