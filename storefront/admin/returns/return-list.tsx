import { labelOf } from '../../../server/store/labels.ts';
import { returnFilter, searchReturns } from '../../../server/store/returns/queries.ts';
import { RETURN_REASONS, RETURN_STATUSES, type Return } from '../../../server/store/returns/records.ts';
import type { State } from '../../../server/store/state.ts';
import { createdColumn, linkColumn, STATUS_COLUMN } from '../../ui/columns.tsx';
import { optionsFrom } from '../../ui/fields.tsx';
import { filterBy, statusTabs } from '../../ui/filters.ts';
import type { Column } from '../../ui/table.tsx';
import { listPage } from '../frame/list-page.tsx';
import { orderAndCustomerColumns } from '../orders/order-columns.tsx';

export const returnColumns = (state: State): Column<Return>[] => [
  linkColumn('Return'),
  createdColumn('Requested'),
  {
    label: 'Items',
    cell: ({ lines }) => lines.map((line) => <div>{`${line.quantity} × ${labelOf(state, line.variantId)}`}</div>),
  },
  STATUS_COLUMN,
];

export const returnListPage = listPage({
  path: '/admin/returns',
  title: 'Returns',
  add: 'New return',
  find: searchReturns,
  filter: returnFilter,
  search: 'Search by number, order, customer or item',
  sort: '-Return',
  tabs: statusTabs(RETURN_STATUSES),
  filters: () => [filterBy('reason', 'reason', optionsFrom(RETURN_REASONS))],
  columns: (state) => returnColumns(state).toSpliced(2, 0, ...orderAndCustomerColumns(state)),
});
