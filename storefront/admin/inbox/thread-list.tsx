import { slotOf } from '../../../server/engine/table.ts';
import { messagesIn } from '../../../server/store/office/lookups.ts';
import { FOLDERS, searchMailbox, threadFilter } from '../../../server/store/office/queries.ts';
import type { Message, Thread } from '../../../server/store/office/records.ts';
import { Avatar, Badge, LinkButton } from '../../ui/content.tsx';
import { type Option, optionsFrom } from '../../ui/fields.tsx';
import type { Filter } from '../../ui/filters.ts';
import { Icon } from '../../ui/icon.tsx';
import { List } from '../../ui/list.tsx';
import { RecordLink, When } from '../../ui/records.tsx';
import type { Page } from '../../web/page.ts';
import { filterFrom } from '../../web/visit.ts';
import { Layout } from '../frame/layout.tsx';
import { questionListPage } from './question-list.tsx';
import { savedRepliesPage } from './saved-replies.tsx';
import { WAIT_ACTIONS, WaitButtons } from './wait.tsx';

const READ_FILTER: Filter = {
  name: 'unread',
  label: 'Filter by unread mail',
  options: [
    ['', 'Read and unread'],
    ['true', 'Unread'],
    ['false', 'Read'],
  ],
};

export const threadListPage: Page = {
  path: '/admin/inbox',
  title: 'Inbox',
  View(visit) {
    const { state, store } = visit;
    const first = ({ id }: Thread): Message => messagesIn(state, id)[0] as Message;
    const last = ({ id }: Thread): Message => messagesIn(state, id).at(-1) as Message;
    const person = (thread: Thread): string =>
      first(thread).status === 'received' ? first(thread).fromName : `To ${first(thread).to}`;
    // A search looks through all mail, unless a folder was chosen.
    const { q, unread, folder = q ? undefined : 'inbox' } = filterFrom(visit, threadFilter);
    const allMail: Option[] = q ? [['', 'All mail']] : [];
    return (
      <Layout
        title="Inbox"
        actions={
          <>
            <WaitButtons />
            <LinkButton href={questionListPage.path}>Questions</LinkButton>
            <LinkButton href={savedRepliesPage.path}>Saved replies</LinkButton>
            <LinkButton href="/admin/inbox/new" look="primary" icon="square-pen">
              New message
            </LinkButton>
          </>
        }
      >
        <List
          noun="conversations"
          search="Search mail"
          sort="-Latest"
          rows={searchMailbox(state, { q, folder, unread }, store.marks)}
          filters={[READ_FILTER]}
          tabs={{ name: 'folder', label: 'Folders', options: [...allMail, ...optionsFrom(FOLDERS)] }}
          columns={[
            {
              label: 'From',
              sortBy: person,
              cell: (thread) => (
                <div class="record-cell mail-sender no-wrap">
                  {store.marks.hasUnread(state, thread.id) && <span class="unread" role="img" aria-label="Unread" />}
                  <Avatar name={person(thread)} />
                  {person(thread)}
                </div>
              ),
            },
            {
              label: 'Subject',
              cell: (thread) => (
                <>
                  <span data-row-link>
                    <RecordLink id={thread.id} />
                  </span>{' '}
                  {first(thread).attachmentIds.length > 0 && <Icon name="paperclip" />}
                  {last(thread).status === 'draft' && <Badge tone="info">Draft</Badge>}
                  {thread.archived && folder !== 'archived' && <Badge>Archived</Badge>}
                  <div class="subdued snippet">{last(thread).body.slice(0, 110)}</div>
                </>
              ),
            },
            {
              label: 'Latest',
              cell: (thread) => <When at={last(thread).createdAt} />,
              sortBy: (thread) => slotOf(last(thread).id),
            },
          ]}
        />
      </Layout>
    );
  },
  actions: WAIT_ACTIONS,
};
