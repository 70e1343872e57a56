import { rows } from '../../../server/engine/table.ts';
import { labelOf } from '../../../server/store/labels.ts';
import { activityFilter, findActivity, summaryOf } from '../../../server/store/office/activity.ts';
import { Status } from '../../ui/content.tsx';
import { type Option, optionsFrom } from '../../ui/fields.tsx';
import { filterBy, tabsFor } from '../../ui/filters.ts';
import { List } from '../../ui/list.tsx';
import { When } from '../../ui/records.tsx';
import type { Page } from '../../web/page.ts';
import { filterFrom } from '../../web/visit.ts';
import { Layout } from '../frame/layout.tsx';

export const activityListPage: Page = {
  path: '/admin/activity',
  View(visit) {
    const { state, store } = visit;
    const filter = filterFrom(visit, activityFilter);
    const people = rows(state.staff).map(({ id, name }): Option => [id, name]);
    return (
      <Layout
        title="Activity"
        subtitle={filter.recordId ? `Changes to ${labelOf(state, filter.recordId)}` : 'Who changed what, newest first.'}
      >
        <List
          noun="entries"
          search="Search activity"
          keep={['recordId']}
          rows={findActivity(store, filter)}
          tabs={tabsFor('outcome', 'Outcome', optionsFrom(['done', 'refused']))}
          filters={[filterBy('actorId', 'person', people, 'Everyone')]}
          columns={[
            { label: 'What', cell: (line) => <a href={`/admin/activity/${line.id}`}>{summaryOf(state, line)}</a> },
            { label: 'Outcome', cell: ({ outcome }) => <Status of={outcome} /> },
            { label: 'By', cell: ({ actorId }) => <span class="no-wrap">{labelOf(state, actorId)}</span> },
            { label: 'When', cell: ({ at }) => <When at={at} /> },
          ]}
        />
      </Layout>
    );
  },
};
