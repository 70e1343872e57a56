import { slotOf } from '../../../server/engine/table.ts';
import { labelOf } from '../../../server/store/labels.ts';
import { escalationFilter, searchEscalations } from '../../../server/store/office/queries.ts';
import { ESCALATION_REASONS } from '../../../server/store/office/records.ts';
import { STATUS_COLUMN } from '../../ui/columns.tsx';
import { optionsFrom } from '../../ui/fields.tsx';
import { filterBy, statusTabs } from '../../ui/filters.ts';
import { RecordLink, When } from '../../ui/records.tsx';
import { listPage } from '../frame/list-page.tsx';

export const escalationListPage = listPage({
  path: '/admin/escalations',
  title: 'Escalations',
  subtitle: "Questions that wait for the owner's decision.",
  add: 'New escalation',
  find: searchEscalations,
  filter: escalationFilter,
  search: 'Search escalations',
  sort: '-Raised',
  tabs: statusTabs(['open', 'resolved']),
  filters: () => [filterBy('reason', 'reason', optionsFrom(ESCALATION_REASONS))],
  columns: (state) => [
    {
      label: 'Escalation',
      cell: ({ id, note }) => (
        <>
          <RecordLink id={id} />
          <div class="subdued snippet">{note.slice(0, 110)}</div>
        </>
      ),
    },
    STATUS_COLUMN,
    { label: 'By', cell: ({ raisedBy }) => labelOf(state, raisedBy) },
    { label: 'Raised', cell: ({ createdAt }) => <When at={createdAt} />, sortBy: ({ id }) => slotOf(id) },
  ],
});
