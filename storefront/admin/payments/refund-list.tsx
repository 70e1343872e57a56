import { orderIdOf, refundFilter, searchRefunds } from '../../../server/store/payments/queries.ts';
import { MONEY_STATUSES, type Refund } from '../../../server/store/payments/records.ts';
import { createdColumn, linkColumn, STATUS_COLUMN } from '../../ui/columns.tsx';
import { statusTabs } from '../../ui/filters.ts';
import type { Column } from '../../ui/table.tsx';
import { listPage } from '../frame/list-page.tsx';
import { customerColumn } from '../orders/order-columns.tsx';

export const REFUND_COLUMNS: Column<Refund>[] = [
  linkColumn('Refund', ({ amount }) => amount),
  createdColumn('Date'),
  { label: 'Note', cell: ({ note }) => note },
  STATUS_COLUMN,
];

export const refundListPage = listPage({
  path: '/admin/refunds',
  title: 'Refunds',
  subtitle: 'To give one, open the payment.',
  back: ['Payments', '/admin/payments'],
  find: searchRefunds,
  filter: refundFilter,
  search: 'Search by order, customer, amount or note',
  sort: '-Date',
  tabs: statusTabs(MONEY_STATUSES),
  columns: (state) =>
    REFUND_COLUMNS.toSpliced(
      2,
      0,
      customerColumn(state, (row) => orderIdOf(state, row)),
    ),
});
