import { labelOf } from '../../../server/store/labels.ts';
import type { State } from '../../../server/store/state.ts';
import { claimFilter, searchClaims } from '../../../server/store/warranties/queries.ts';
import { CLAIM_STATUSES, type Claim } from '../../../server/store/warranties/records.ts';
import { createdColumn, linkColumn, STATUS_COLUMN } from '../../ui/columns.tsx';
import { statusTabs } from '../../ui/filters.ts';
import type { Column } from '../../ui/table.tsx';
import { listPage } from '../frame/list-page.tsx';
import { orderAndCustomerColumns } from '../orders/order-columns.tsx';

export const claimColumns = (state: State): Column<Claim>[] => [
  linkColumn('Claim'),
  createdColumn('Submitted'),
  { label: 'Item', cell: ({ quantity, variantId }) => `${quantity} × ${labelOf(state, variantId)}` },
  STATUS_COLUMN,
];

export const claimListPage = listPage({
  path: '/admin/claims',
  title: 'Warranty claims',
  add: 'New claim',
  find: searchClaims,
  filter: claimFilter,
  noun: 'claims',
  search: 'Search by number, order, customer or item',
  sort: '-Claim',
  tabs: statusTabs(CLAIM_STATUSES),
  columns: (state) => claimColumns(state).toSpliced(2, 0, ...orderAndCustomerColumns(state)),
});
