import { searchMailbox, searchThreads } from '../../../server/store/office/queries.ts';
import { defineAdminArea, waiting } from '../../web/admin-area.ts';
import { questionPage } from './question.tsx';
import { newQuestionPage } from './question-form.tsx';
import { questionListPage } from './question-list.tsx';
import { savedRepliesPage } from './saved-replies.tsx';
import { threadPage } from './thread.tsx';
import { newThreadPage } from './thread-form.tsx';
import { threadListPage } from './thread-list.tsx';

export const inboxArea = defineAdminArea({
  pages: [savedRepliesPage, threadListPage, newThreadPage, threadPage, questionListPage, newQuestionPage, questionPage],
  group: 'Office',
  sections: [
    {
      label: 'Inbox',
      icon: 'inbox',
      paths: ['inbox', 'questions'],
      count: {
        what: 'unread',
        of: ({ state, store }) => searchMailbox(state, { folder: 'inbox', unread: 'true' }, store.marks).length,
      },
    },
  ],
  links: { threads: '/admin/inbox/:id', messages: '/admin/inbox/:threadId', questions: '/admin/questions/:id' },
  search: [searchThreads],
  attention: [waiting('inbox', 'conversation', 'in the inbox', 'inbox', searchThreads, { folder: 'inbox' })],
  rank: { search: 30, attention: 10 },
});
