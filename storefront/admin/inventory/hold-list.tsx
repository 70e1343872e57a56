import { holdStatus } from '../../../server/store/inventory/lookups.ts';
import { holdFilter, searchHolds } from '../../../server/store/inventory/queries.ts';
import { HOLD_STATUSES, type Hold } from '../../../server/store/inventory/records.ts';
import { labelOf } from '../../../server/store/labels.ts';
import type { State } from '../../../server/store/state.ts';
import { formatLongDate } from '../../../server/values/time.ts';
import { createdColumn, figureColumn, textColumn, withDetail } from '../../ui/columns.tsx';
import { LinkButton, Status } from '../../ui/content.tsx';
import { statusTabs } from '../../ui/filters.ts';
import { RecordLink } from '../../ui/records.tsx';
import type { Column } from '../../ui/table.tsx';
import { listPage } from '../frame/list-page.tsx';
import { locationFilter } from './location-list.tsx';

export const lastDay = ({ status, expiresOn }: Hold): string =>
  status === 'confirmed' ? 'Does not expire' : formatLongDate(expiresOn);

export const holdColumns = (state: State): Column<Hold>[] => [
  {
    label: 'Reference',
    cell: ({ id, reference, note }) => withDetail(<RecordLink id={id} label={reference} />, note),
    sortBy: ({ reference }) => reference,
  },
  textColumn('Stock level', ({ levelId }) => labelOf(state, levelId)),
  { label: 'Status', cell: (hold) => <Status of={holdStatus(state, hold)} /> },
  createdColumn('Placed'),
  { label: 'Last day', cell: lastDay, sortBy: ({ expiresOn }) => expiresOn },
  figureColumn('Units', ({ quantity }) => quantity),
];

export const holdListPage = listPage({
  path: '/admin/holds',
  title: 'Holds',
  subtitle: 'Units that are kept back for someone. To place a hold, open its stock level.',
  buttons: (
    <LinkButton href="/admin/inventory" icon="warehouse">
      Find a stock level
    </LinkButton>
  ),
  find: searchHolds,
  filter: holdFilter,
  search: 'Search by reference, product or SKU',
  sort: '-Placed',
  tabs: statusTabs(HOLD_STATUSES),
  filters: (state) => [locationFilter(state)],
  columns: holdColumns,
});
