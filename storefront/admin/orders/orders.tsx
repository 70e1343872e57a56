import type { FC } from 'hono/jsx';
import { labelOf } from '../../../server/store/labels.ts';
import { orderFilter, searchOrders } from '../../../server/store/orders/queries.ts';
import { backorderedIn, ORDER_STATUSES, type Order } from '../../../server/store/orders/records.ts';
import { paymentStatusOf } from '../../../server/store/payments/lookups.ts';
import { PAYMENT_STATUSES } from '../../../server/store/payments/records.ts';
import type { State } from '../../../server/store/state.ts';
import { formatMoney, sum } from '../../../server/values/money.ts';
import { AddButton, Badge, Status } from '../../ui/content.tsx';
import { optionsFrom } from '../../ui/fields.tsx';
import { type Filter, List } from '../../ui/list.tsx';
import { RecordLink, When } from '../../ui/records.tsx';
import type { Column } from '../../ui/table.tsx';
import type { Page } from '../../web/page.ts';
import { filterFrom } from '../../web/visit.ts';
import { Layout } from '../frame/layout.tsx';
import { locationFilter } from '../inventory/level-list.tsx';

export const OrderStatus: FC<{ order: Order }> = ({ order }) => (
  <>
    <Status of={order.status} />
    {backorderedIn(order) > 0 && <Badge tone="critical">Back order</Badge>}
  </>
);

export const orderColumns = (state: State): Column<Order>[] => [
  { label: 'Order', cell: ({ id }) => <RecordLink id={id} />, sortBy: ({ number }) => number },
  { label: 'Placed', cell: ({ createdAt }) => <When at={createdAt} /> },
  {
    label: 'Customer',
    cell: ({ customerId }) => labelOf(state, customerId),
    sortBy: ({ customerId }) => labelOf(state, customerId),
  },
  { label: 'Status', cell: (order) => <OrderStatus order={order} /> },
  { label: 'Payment', cell: (order) => <Status of={paymentStatusOf(state, order)} /> },
  { label: 'Items', numeric: true, cell: ({ lines }) => sum(lines.map((line) => line.quantity)) },
  { label: 'Total', numeric: true, cell: ({ total }) => formatMoney(total), sortBy: ({ total }) => total },
];

const FILTERS: Filter[] = [
  {
    name: 'paymentStatus',
    label: 'Filter by payment',
    options: [['', 'Any payment'], ...optionsFrom(PAYMENT_STATUSES)],
  },
  {
    name: 'waiting',
    label: 'Filter by what is left to do',
    options: [
      ['', 'Any progress'],
      ['to_ship', 'To ship'],
      ['back_order', 'On back order'],
    ],
  },
];

export const orderListPage: Page = {
  path: '/admin/orders',
  View: (visit) => (
    <Layout title="Orders" actions={<AddButton href="/admin/orders/new">Enter order</AddButton>}>
      <List
        noun="orders"
        search="Search by number, customer or SKU"
        sort="-Order"
        rows={() => searchOrders(visit.state, filterFrom(visit, orderFilter))}
        tabs={{ name: 'status', label: 'Status', options: [['', 'All'], ...optionsFrom(ORDER_STATUSES)] }}
        filters={[...FILTERS, locationFilter(visit.state)]}
        columns={orderColumns(visit.state)}
      />
    </Layout>
  ),
};
