import { searchTransfers, transferFilter } from '../../../server/store/inventory/queries.ts';
import { TRANSFER_STATUSES, type Transfer } from '../../../server/store/inventory/records.ts';
import { labelOf } from '../../../server/store/labels.ts';
import type { State } from '../../../server/store/state.ts';
import { sum } from '../../../server/values/money.ts';
import { figureColumn, linkColumn, STATUS_COLUMN, textColumn } from '../../ui/columns.tsx';
import { AddButton } from '../../ui/content.tsx';
import { statusTabs } from '../../ui/filters.ts';
import { List } from '../../ui/list.tsx';
import { When } from '../../ui/records.tsx';
import type { Column } from '../../ui/table.tsx';
import type { Page } from '../../web/page.ts';
import { filterFrom } from '../../web/visit.ts';
import { Layout } from '../frame/layout.tsx';
import { locationFilter } from './level-list.tsx';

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

export const transferListPage: Page = {
  path: '/admin/transfers',
  View(visit) {
    const { state } = visit;
    return (
      <Layout title="Transfers" actions={<AddButton href="/admin/transfers/new">Create transfer</AddButton>}>
        <List
          noun="transfers"
          search="Search by number, product or SKU"
          sort="-Transfer"
          rows={searchTransfers(state, filterFrom(visit, transferFilter))}
          tabs={statusTabs(TRANSFER_STATUSES)}
          filters={[locationFilter(state, 'originId', 'origin'), locationFilter(state, 'destinationId', 'destination')]}
          columns={transferColumns(state)}
        />
      </Layout>
    );
  },
};
