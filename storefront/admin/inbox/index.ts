import { searchThreads } from '../../../server/store/office/queries.ts';
import { defineAdminArea, waiting } from '../../web/admin-area.ts';
import { newQuestionPage } from './question-form.tsx';
import { savedRepliesPage } from './saved-replies.tsx';
import { threadPage } from './thread.tsx';
import { newThreadPage } from './thread-form.tsx';
import { threadListPage } from './thread-list.tsx';

export const inboxArea = defineAdminArea({
  pages: [savedRepliesPage, threadListPage, newThreadPage, newQuestionPage, threadPage],
  group: 'Office',
  sections: [
    {
      label: 'Inbox',
      icon: 'inbox',
      paths: ['inbox'],
      count: (state) => searchThreads(state, { folder: 'inbox' }).length,
    },
  ],
  links: { threads: '/admin/inbox/:id', messages: '/admin/inbox/:threadId' },
  search: [searchThreads],
  attention: [waiting('inbox', 'conversation', 'in the inbox', 'inbox', searchThreads, { folder: 'inbox' })],
  rank: { search: 30, attention: 10 },
});
