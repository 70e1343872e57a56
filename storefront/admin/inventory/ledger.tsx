import type { Child, FC } from 'hono/jsx';
import { find, slotOf } from '../../../server/engine/table.ts';
import { ledgerFilter, searchLedger } from '../../../server/store/inventory/queries.ts';
import { BUCKETS, type LedgerLine, REASONS } from '../../../server/store/inventory/records.ts';
import { labelOf } from '../../../server/store/labels.ts';
import type { State } from '../../../server/store/state.ts';
import { humanize, signed } from '../../../server/values/text.ts';
import { without } from '../../ui/columns.tsx';
import { optionsFrom } from '../../ui/fields.tsx';
import { filterBy } from '../../ui/filters.ts';
import { RecordLink, When } from '../../ui/records.tsx';
import { type Column, TableCard } from '../../ui/table.tsx';
import { useVisit } from '../../web/visit.ts';
import { listPage } from '../frame/list-page.tsx';
import { locationFilter } from './location-list.tsx';

function reference(state: State, { eventId, orderId, recordId, countVersion, note }: LedgerLine): Child {
  return (
    <>
      {orderId && <RecordLink id={orderId} />}
      {recordId && (
        <div>
          <RecordLink id={recordId} label={find(state.holds, recordId)?.reference} />
        </div>
      )}
      {eventId && <code>{eventId}</code>}
      {countVersion !== null && `Count version ${countVersion}`}
      {note && <div class="subdued">{note}</div>}
    </>
  );
}

const changes = (line: LedgerLine): Child =>
  BUCKETS.filter((bucket) => line.changes[bucket] !== undefined).map((bucket) => (
    <div class="no-wrap">
      <strong>{signed(line.changes[bucket] ?? 0)}</strong> <span class="subdued">{humanize(bucket).toLowerCase()}</span>
    </div>
  ));

const LEVEL_COLUMN: Column<LedgerLine> = { label: 'Stock level', cell: (line) => <RecordLink id={line.levelId} /> };

export const ledgerColumns = (state: State): Column<LedgerLine>[] => [
  { label: 'When', cell: (line) => <When at={line.createdAt} />, sortBy: (line) => slotOf(line.id) },
  { label: 'Reason', cell: (line) => humanize(line.reason) },
  { label: 'Reference', cell: (line) => reference(state, line) },
  { label: 'By', cell: (line) => labelOf(state, line.actorId) },
  { label: 'Change', cell: changes },
  { label: 'On hand', numeric: true, cell: (line) => line.onHandAfter },
];

/** The ledger lines that the record on this page has caused. */
export const StockMovements: FC = () => {
  const { state, id } = useVisit();
  const columns = without(ledgerColumns(state), 'Reference', 'By');
  return (
    <TableCard
      title="Stock movements"
      rows={searchLedger(state, { recordId: id })}
      columns={columns.toSpliced(1, 0, LEVEL_COLUMN)}
      empty="No stock has moved."
    />
  );
};

export const ledgerPage = listPage({
  path: '/admin/ledger',
  title: 'Stock ledger',
  subtitle: 'Every movement of stock, at every location.',
  back: ['Inventory', '/admin/inventory'],
  find: searchLedger,
  filter: ledgerFilter,
  noun: 'movements',
  search: 'Search by SKU, reference, event id or note',
  sort: '-When',
  filters: (state) => [locationFilter(state), filterBy('reason', 'reason', optionsFrom(REASONS))],
  columns: (state) => ledgerColumns(state).toSpliced(1, 0, LEVEL_COLUMN),
});
