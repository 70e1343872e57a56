import { slotOf } from '../../../server/engine/table.ts';
import { questionFilter, searchQuestions } from '../../../server/store/desk/queries.ts';
import { RecordLink, When } from '../../ui/records.tsx';
import { listPage } from '../frame/list-page.tsx';

export const questionListPage = listPage({
  path: '/admin/questions',
  title: 'Questions',
  subtitle: 'What has been asked. The answers come to the inbox.',
  add: 'Ask a question',
  find: searchQuestions,
  filter: questionFilter,
  search: 'Search questions',
  sort: '-Asked',
  columns: () => [
    {
      label: 'Question',
      cell: ({ id, text }) => (
        <>
          <RecordLink id={id} />
          <div class="subdued snippet">{text.slice(0, 110)}</div>
        </>
      ),
    },
    { label: 'To', cell: ({ toName }) => toName },
    { label: 'Asked', cell: ({ createdAt }) => <When at={createdAt} />, sortBy: ({ id }) => slotOf(id) },
  ],
});
