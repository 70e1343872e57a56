import { paymentFilter, searchPayments } from '../../../server/store/payments/queries.ts';
import { MONEY_STATUSES, PAYMENT_METHODS, type Payment } from '../../../server/store/payments/records.ts';
import { formatMoney } from '../../../server/values/money.ts';
import { humanize } from '../../../server/values/text.ts';
import { createdColumn, linkColumn, STATUS_COLUMN } from '../../ui/columns.tsx';
import { LinkButton } from '../../ui/content.tsx';
import { optionsFrom } from '../../ui/fields.tsx';
import { filterBy, statusTabs } from '../../ui/filters.ts';
import type { Column } from '../../ui/table.tsx';
import { listPage } from '../frame/list-page.tsx';
import { customerColumn } from '../orders/order-columns.tsx';

export const PAYMENT_COLUMNS: Column<Payment>[] = [
  linkColumn('Payment', ({ amount }) => amount),
  createdColumn('Date'),
  {
    label: 'Method',
    cell: ({ method, reference }) => (
      <>
        {humanize(method)} <div class="subdued">{reference}</div>
      </>
    ),
  },
  STATUS_COLUMN,
  {
    label: 'Refunded',
    numeric: true,
    cell: ({ refunded }) => (refunded ? formatMoney(refunded) : '–'),
    sortBy: ({ refunded }) => refunded,
  },
];

export const paymentListPage = listPage({
  path: '/admin/payments',
  title: 'Payments',
  buttons: (
    <LinkButton href="/admin/refunds" icon="undo-2">
      Refunds
    </LinkButton>
  ),
  add: 'Record payment',
  find: searchPayments,
  filter: paymentFilter,
  search: 'Search by order, customer, amount or reference',
  sort: '-Date',
  tabs: statusTabs(MONEY_STATUSES),
  filters: () => [filterBy('method', 'method', optionsFrom(PAYMENT_METHODS))],
  columns: (state) =>
    PAYMENT_COLUMNS.toSpliced(
      2,
      0,
      customerColumn(state, ({ orderId }) => orderId),
    ),
});
