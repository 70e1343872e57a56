import { labelOf } from '../../../server/store/labels.ts';
import { billFilter, searchBills } from '../../../server/store/manufacturing/queries.ts';
import { BILL_STATUSES, billNumber } from '../../../server/store/manufacturing/records.ts';
import { figureColumn, linkColumn, STATUS_COLUMN } from '../../ui/columns.tsx';
import { statusTabs } from '../../ui/filters.ts';
import { When } from '../../ui/records.tsx';
import { variantColumn } from '../catalog/variant-columns.tsx';
import { listPage } from '../frame/list-page.tsx';

export const billListPage = listPage({
  path: '/admin/bills-of-materials',
  title: 'Bills of materials',
  back: ['Work orders', '/admin/work-orders'],
  add: 'New bill',
  find: searchBills,
  filter: billFilter,
  noun: 'bills',
  search: 'Search by number, kit or part',
  sort: '-Bill',
  tabs: statusTabs(BILL_STATUSES),
  columns: (state) => [
    linkColumn('Bill', billNumber),
    { ...variantColumn(state, 'Makes'), sortBy: ({ variantId }) => labelOf(state, variantId) },
    STATUS_COLUMN,
    { label: 'Drafted', cell: ({ createdAt }) => <When at={createdAt} />, sortBy: (row) => row.createdAt },
    figureColumn('Parts', ({ parts }) => parts.length),
  ],
});
