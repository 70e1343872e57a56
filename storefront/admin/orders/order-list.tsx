import type { FC } from 'hono/jsx';
import { labelOf } from '../../../server/store/labels.ts';
import { orderFilter, searchOrders } from '../../../server/store/orders/queries.ts';
import { backorderedIn, ORDER_STATUSES, type Order } from '../../../server/store/orders/records.ts';
import { paymentStatusOf } from '../../../server/store/payments/lookups.ts';
import { PAYMENT_STATUSES } from '../../../server/store/payments/records.ts';
import type { State } from '../../../server/store/state.ts';
import { formatMoney, sum } from '../../../server/values/money.ts';
import { figureColumn, linkColumn, textColumn } from '../../ui/columns.tsx';
import { Badge, Status } from '../../ui/content.tsx';
import { type Option, optionsFrom } from '../../ui/fields.tsx';
import { filterBy, statusTabs } from '../../ui/filters.ts';
import { When } from '../../ui/records.tsx';
import type { Column } from '../../ui/table.tsx';
import { listPage } from '../frame/list-page.tsx';
import { locationFilter } from '../inventory/location-list.tsx';

export const OrderStatus: FC<{ order: Order }> = ({ order }) => (
  <>
    <Status of={order.status} />
    {backorderedIn(order) > 0 && <Badge tone="critical">Back order</Badge>}
  </>
);

export const orderColumns = (state: State): Column<Order>[] => [
  linkColumn('Order', ({ number }) => number),
  { label: 'Placed', cell: ({ createdAt }) => <When at={createdAt} /> },
  textColumn('Customer', ({ customerId }) => labelOf(state, customerId)),
  { label: 'Status', cell: (order) => <OrderStatus order={order} /> },
  { label: 'Payment', cell: (order) => <Status of={paymentStatusOf(state, order)} /> },
  { label: 'Items', numeric: true, cell: ({ lines }) => sum(lines.map((line) => line.quantity)) },
  figureColumn('Total', ({ total }) => total, formatMoney),
];

const WAITING: Option[] = [
  ['to_ship', 'To ship'],
  ['back_order', 'On back order'],
];

const FILTERS = [
  filterBy('paymentStatus', 'payment', optionsFrom(PAYMENT_STATUSES), 'Any payment'),
  filterBy('waiting', 'what is left to do', WAITING, 'Any progress'),
];

export const orderListPage = listPage({
  path: '/admin/orders',
  title: 'Orders',
  add: 'Enter order',
  find: searchOrders,
  filter: orderFilter,
  search: 'Search by number, customer or SKU',
  sort: '-Order',
  tabs: statusTabs(ORDER_STATUSES),
  filters: (state) => [...FILTERS, locationFilter(state)],
  columns: orderColumns,
});
