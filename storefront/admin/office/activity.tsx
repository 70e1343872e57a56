import { Refusal } from '../../../server/engine/refusal.ts';
import { rows } from '../../../server/engine/table.ts';
import { labelOf } from '../../../server/store/labels.ts';
import { activityFilter, MAX_CHANGES, searchActivity } from '../../../server/store/office/activity.ts';
import { plural } from '../../../server/values/text.ts';
import { Card, FactsCard, Status } from '../../ui/content.tsx';
import { type Option, optionsFrom } from '../../ui/fields.tsx';
import { filterBy, tabsFor } from '../../ui/filters.ts';
import { List } from '../../ui/list.tsx';
import { ChangeTable, RecordLink, When } from '../../ui/records.tsx';
import type { Page } from '../../web/page.ts';
import { filterFrom } from '../../web/visit.ts';
import { Layout } from '../frame/layout.tsx';

const listPage: Page = {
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
          rows={searchActivity(store, filter)}
          tabs={tabsFor('outcome', 'Outcome', optionsFrom(['done', 'refused']))}
          filters={[filterBy('actorId', 'person', people, 'Everyone')]}
          columns={[
            { label: 'What', cell: ({ id, summary }) => <a href={`/admin/activity/${id}`}>{summary}</a> },
            { label: 'Outcome', cell: ({ outcome }) => <Status of={outcome} /> },
            { label: 'By', cell: ({ actor }) => <span class="no-wrap">{actor}</span> },
            { label: 'When', cell: ({ at }) => <When at={at} /> },
          ]}
        />
      </Layout>
    );
  },
};

const entryPage: Page = {
  path: '/admin/activity/:id',
  View({ store, id }) {
    const line = searchActivity(store, {}).find((each) => each.id === id);
    if (!line) throw new Refusal('NOT_FOUND', 'The activity log has no such entry.');
    return (
      <Layout title={line.summary} badge={<Status of={line.outcome} />} back={['Activity', '/admin/activity']} narrow>
        <FactsCard
          items={[
            ['By', line.actor],
            ['When', <When at={line.at} />],
            [
              'Records',
              line.recordIds.length > 0
                ? line.recordIds.slice(0, MAX_CHANGES).map((each) => (
                    <div>
                      <RecordLink id={each} />
                    </div>
                  ))
                : 'None changed',
            ],
          ]}
        />
        {line.changes.length > 0 && (
          <Card
            title="What changed"
            hint={
              line.recordIds.length > MAX_CHANGES &&
              `The first ${MAX_CHANGES} of ${plural(line.recordIds.length, 'record')}.`
            }
            flush
          >
            <ChangeTable changes={line.changes} />
          </Card>
        )}
      </Layout>
    );
  },
};

export const activityPages: Page[] = [listPage, entryPage];
