import { get } from '../../../server/engine/transaction.ts';
import { labelOf } from '../../../server/store/labels.ts';
import { humanize } from '../../../server/values/text.ts';
import { FactsCard, NoteCard } from '../../ui/content.tsx';
import { RecordLink, When } from '../../ui/records.tsx';
import type { Page } from '../../web/page.ts';
import { Layout, useListLink } from '../frame/layout.tsx';

export const questionPage: Page = {
  path: '/admin/questions/:id',
  View({ state, id }) {
    const { aboutId, need, text, toName, to, askedBy, createdAt } = get(state, 'questions', id);
    return (
      <Layout title={labelOf(state, id)} subtitle="The answer comes to the inbox." back={useListLink()} narrow>
        <FactsCard
          items={[
            ['About', <RecordLink id={aboutId} />],
            ['What is needed', humanize(need)],
            ['To', `${toName} <${to}>`],
            ['Asked by', labelOf(state, askedBy)],
            ['Asked', <When at={createdAt} />],
          ]}
        />
        <NoteCard title="Question" note={text} />
      </Layout>
    );
  },
};
