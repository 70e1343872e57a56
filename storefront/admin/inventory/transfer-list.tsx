import { slotOf } from '../../../server/engine/table.ts';
import { searchTransfers, transferFilter } from '../../../server/store/inventory/queries.ts';
import { TRANSFER_STATUSES, type Transfer } from '../../../server/store/inventory/records.ts';
import { labelOf } from '../../../server/store/labels.ts';
import type { State } from '../../../server/store/state.ts';
import { sum } from '../../../server/values/money.ts';
import { AddButton, Status } from '../../ui/content.tsx';
import { optionsFrom } from '../../ui/fields.tsx';
import { List } from '../../ui/list.tsx';
import { RecordLink, When } from '../../ui/records.tsx';
import type { Column } from '../../ui/table.tsx';
import type { Page } from '../../web/page.ts';
import { filterFrom } from '../../web/visit.ts';
import { Layout } from '../frame/layout.tsx';
import { locationFilter } from './level-list.tsx';

export function transferColumns(state: State): Column<Transfer>[] {
  const place = (label: string, field: 'originId' | 'destinationId'): Column<Transfer> => {
    const name = (transfer: Transfer): string => labelOf(state, transfer[field]);
    return { label, cell: name, sortBy: name };
  };
  const units = (label: string, field: 'quantity' | 'received'): Column<Transfer> => {
    const total = ({ lines }: Transfer): number => sum(lines.map((line) => line[field]));
    return { label, numeric: true, cell: total, sortBy: total };
  };
  return [
    { label: 'Transfer', cell: ({ id }) => <RecordLink id={id} />, sortBy: ({ id }) => slotOf(id) },
    { label: 'Created', cell: ({ createdAt }) => <When at={createdAt} dateOnly /> },
    place('From', 'originId'),
    place('To', 'destinationId'),
    { label: 'Status', cell: ({ status }) => <Status of={status} /> },
    { label: 'Lines', numeric: true, cell: ({ lines }) => lines.length },
    units('Units in all', 'quantity'),
    units('Received', 'received'),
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
          tabs={{ name: 'status', label: 'Status', options: [['', 'All'], ...optionsFrom(TRANSFER_STATUSES)] }}
          filters={[locationFilter(state, 'originId', 'origin'), locationFilter(state, 'destinationId', 'destination')]}
          columns={transferColumns(state)}
        />
      </Layout>
    );
  },
};
