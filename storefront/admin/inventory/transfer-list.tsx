import { searchTransfers, transferFilter } from '../../../server/store/inventory/queries.ts';
import { TRANSFER_STATUSES, type Transfer } from '../../../server/store/inventory/records.ts';
import { labelOf } from '../../../server/store/labels.ts';
import type { State } from '../../../server/store/state.ts';
import { sum } from '../../../server/values/money.ts';
import { figureColumn, linkColumn, STATUS_COLUMN, textColumn } from '../../ui/columns.tsx';
import { statusTabs } from '../../ui/filters.ts';
import { When } from '../../ui/records.tsx';
import type { Column } from '../../ui/table.tsx';
import { listPage } from '../frame/list-page.tsx';
import { locationFilter } from './location-list.tsx';

export function transferColumns(state: State): Column<Transfer>[] {
  const unitsIn = ({ lines }: Transfer, field: 'quantity' | 'received'): number =>
    sum(lines.map((line) => line[field]));
  return [
    linkColumn('Transfer'),
    { label: 'Created', cell: ({ createdAt }) => <When at={createdAt} dateOnly /> },
    textColumn('From', ({ originId }) => labelOf(state, originId)),
    textColumn('To', ({ destinationId }) => labelOf(state, destinationId)),
    STATUS_COLUMN,
    { label: 'Lines', numeric: true, cell: ({ lines }) => lines.length },
    figureColumn('Units in all', (each) => unitsIn(each, 'quantity')),
    figureColumn('Received', (each) => unitsIn(each, 'received')),
  ];
}

export const transferListPage = listPage({
  path: '/admin/transfers',
  title: 'Transfers',
  add: 'Create transfer',
  find: searchTransfers,
  filter: transferFilter,
  search: 'Search by number, product or SKU',
  sort: '-Transfer',
  tabs: statusTabs(TRANSFER_STATUSES),
  filters: (state) => [
    locationFilter(state, 'originId', 'origin'),
    locationFilter(state, 'destinationId', 'destination'),
  ],
  columns: transferColumns,
});
