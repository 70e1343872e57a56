import type { FC } from 'hono/jsx';
import { bulkUpdateHolds } from '../../../server/store/inventory/bulk-commands.ts';
import { holdStatus } from '../../../server/store/inventory/lookups.ts';
import { holdFilter, searchHolds } from '../../../server/store/inventory/queries.ts';
import { HOLD_STATUSES, type Hold } from '../../../server/store/inventory/records.ts';
import { labelOf } from '../../../server/store/labels.ts';
import type { State } from '../../../server/store/state.ts';
import { formatLongDate } from '../../../server/values/time.ts';
import { createdColumn, figureColumn, textColumn, withDetail } from '../../ui/columns.tsx';
import { LinkButton, Status } from '../../ui/content.tsx';
import { TextField } from '../../ui/fields.tsx';
import { statusTabs } from '../../ui/filters.ts';
import { DialogForm } from '../../ui/form.tsx';
import { RecordLink } from '../../ui/records.tsx';
import { byVersion, type Column } from '../../ui/table.tsx';
import { action } from '../../web/page.ts';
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

const BulkActions: FC = () => (
  <>
    <DialogForm
      action="extend"
      takesSelection
      label="Set last day"
      title="Set the last day of the selected holds"
      confirm="Apply last day"
    >
      <TextField name="expiresOn" label="Last day" placeholder="YYYY-MM-DD" hint="Each of them must be active." />
    </DialogForm>
    <DialogForm
      action="confirm"
      takesSelection
      label="Confirm"
      title="Confirm the selected holds?"
      confirm="Confirm holds"
    >
      <p>Their units will stay held until they are released. They can then no longer be edited.</p>
    </DialogForm>
    <DialogForm
      action="release"
      takesSelection
      label="Release"
      title="Release the selected holds?"
      confirm="Release holds"
    >
      <p>Their units will be available again. A released hold cannot be reopened.</p>
    </DialogForm>
  </>
);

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
  selection: byVersion(),
  bulkActions: <BulkActions />,
  actions: {
    extend: action(bulkUpdateHolds, (form) => ({ items: form.selection(), expiresOn: form.date('expiresOn') })),
    confirm: action(bulkUpdateHolds, (form) => ({ items: form.selection(), status: 'confirmed' as const })),
    release: action(bulkUpdateHolds, (form) => ({ items: form.selection(), status: 'released' as const })),
  },
});
