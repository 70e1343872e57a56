import { Refusal } from '../../../server/engine/refusal.ts';
import { describeLine, findActivity, MAX_CHANGES } from '../../../server/store/office/activity.ts';
import { plural } from '../../../server/values/text.ts';
import { Card, FactsCard, Status } from '../../ui/content.tsx';
import { ChangeTable, RecordLink, When } from '../../ui/records.tsx';
import type { Page } from '../../web/page.ts';
import { Layout } from '../frame/layout.tsx';

export const activityPage: Page = {
  path: '/admin/activity/:id',
  View({ store, id }) {
    const found = findActivity(store, {}).find((each) => each.id === id);
    if (!found) throw new Refusal('NOT_FOUND', 'The activity log has no such entry.');
    const line = describeLine(store.state, found);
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
