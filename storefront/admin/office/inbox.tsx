import type { FC } from 'hono/jsx';
import { slotOf } from '../../../server/engine/table.ts';
import { get } from '../../../server/engine/transaction.ts';
import { messagesIn } from '../../../server/store/office/lookups.ts';
import {
  archiveThread,
  deleteDraft,
  replyAddress,
  saveDraft,
  sendDraft,
  sendMessage,
  updateDraft,
} from '../../../server/store/office/mail-commands.ts';
import { FOLDERS, searchThreads, threadFilter } from '../../../server/store/office/queries.ts';
import type { Message, Thread } from '../../../server/store/office/records.ts';
import { Avatar, Badge, Card, LinkButton, Prose } from '../../ui/content.tsx';
import { optionsFrom, TextArea, TextField } from '../../ui/fields.tsx';
import { DialogForm, Form, Submit } from '../../ui/form.tsx';
import { Icon } from '../../ui/icon.tsx';
import { List } from '../../ui/list.tsx';
import { Picker } from '../../ui/picker.tsx';
import { RecordLink, When } from '../../ui/records.tsx';
import { action, type Page } from '../../web/page.ts';
import type { PostedForm } from '../../web/posted-form.ts';
import { filterFrom, type Visit } from '../../web/visit.ts';
import { Layout } from '../frame/layout.tsx';
import { RecordLayout } from '../frame/record-layout.tsx';
import { Attachment } from './file-preview.tsx';
import { SavedReplyPicker, savedRepliesPage } from './saved-replies.tsx';

const listPage: Page = {
  path: '/admin/inbox',
  View(visit) {
    const { state } = visit;
    const first = ({ id }: Thread): Message => messagesIn(state, id)[0] as Message;
    const last = ({ id }: Thread): Message => messagesIn(state, id).at(-1) as Message;
    const person = (thread: Thread): string =>
      first(thread).status === 'received' ? first(thread).fromName : `To ${first(thread).to}`;
    const { q, folder = 'inbox' } = filterFrom(visit, threadFilter);
    return (
      <Layout
        title="Inbox"
        actions={
          <>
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
          rows={searchThreads(state, { q, folder })}
          tabs={{ name: 'folder', label: 'Folders', options: optionsFrom(FOLDERS) }}
          columns={[
            {
              label: 'From',
              sortBy: person,
              cell: (thread) => (
                <div class="record-cell no-wrap">
                  <Avatar name={person(thread)} />
                  {person(thread)}
                </div>
              ),
            },
            {
              label: 'Subject',
              cell: (thread) => (
                <>
                  <RecordLink id={thread.id} /> {first(thread).attachmentIds.length > 0 && <Icon name="paperclip" />}
                  {last(thread).status === 'draft' && <Badge tone="info">Draft</Badge>}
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
};

const MessageCard: FC<{ message: Message }> = ({ message }) => (
  <article class="card card-body">
    <div class="spread">
      <div class="record-cell">
        <Avatar name={message.fromName} />
        <div>
          <strong>{message.fromName}</strong> <span class="subdued">{`<${message.from}>`}</span>
          <div class="subdued">to {message.to}</div>
        </div>
      </div>
      <span class="subdued">
        {message.status === 'sent' && <Badge>Sent</Badge>} <When at={message.updatedAt} />
      </span>
    </div>
    <Prose text={message.body} />
    {message.attachmentIds.map((id) => (
      <Attachment id={id} />
    ))}
  </article>
);

const Composer: FC<{ to?: string; draft?: Message; isNew?: boolean }> = ({ to, draft, isNew }) => {
  const [send, save] = draft ? ['sendDraft', 'updateDraft'] : ['send', 'saveDraft'];
  // Saving comes first, so that Enter in a one-line field never sends.
  return (
    <Form action={send} alternatives={[save]} version={draft?.version}>
      {draft && <input type="hidden" name="draftId" value={draft.id} />}
      <Card title={isNew ? undefined : draft ? 'Draft' : 'Reply'}>
        <TextField name="to" label="To" value={draft?.to ?? to} />
        {isNew && <TextField name="subject" label="Subject" />}
        <SavedReplyPicker />
        <TextArea name="body" label="Message" value={draft?.body} rows={10} />
        <Picker
          name="attachmentIds"
          label="Attachments"
          hideLabel
          source="files"
          browse="Attach files"
          value={draft?.attachmentIds ?? []}
        />
        <div class="actions end">
          <span class="subdued">Sent mail cannot be recalled.</span>
          <Submit action={save}>Save draft</Submit>
          <Submit icon="send">Send</Submit>
        </div>
      </Card>
    </Form>
  );
};

const contentFrom = (form: PostedForm) => ({
  to: form.text('to'),
  body: form.text('body'),
  attachmentIds: form.all('attachmentIds'),
});
const newFrom = (form: PostedForm) => ({ subject: form.text('subject'), ...contentFrom(form) });
const replyFrom = (form: PostedForm, { id }: Visit) => ({ threadId: id, ...contentFrom(form) });
const draftFrom = (form: PostedForm) => ({ id: form.text('draftId'), ...contentFrom(form) });
const toThread = (id: string, { state }: Visit): string => `/admin/inbox/${get(state, 'messages', id).threadId}`;

const composePage: Page = {
  path: '/admin/inbox/new',
  View: () => (
    <Layout title="New message" back={['Inbox', '/admin/inbox']} narrow>
      <Composer isNew />
    </Layout>
  ),
  actions: { send: action(sendMessage, newFrom, toThread), saveDraft: action(saveDraft, newFrom, toThread) },
};

const threadPage: Page = {
  path: '/admin/inbox/:id',
  View({ state, id }) {
    const { subject, archived, version } = get(state, 'threads', id);
    const messages = messagesIn(state, id);
    const draft = messages.findLast((message) => message.status === 'draft');
    const actions = (
      <>
        <Form action={archived ? 'unarchive' : 'archive'} version={version}>
          <Submit action={archived ? 'unarchive' : 'archive'} icon="archive">
            {archived ? 'Move to inbox' : 'Archive'}
          </Submit>
        </Form>
        {draft && (
          <DialogForm
            action="discard"
            version={draft.version}
            look="danger"
            icon="trash"
            label="Discard draft"
            title="Discard this draft?"
            confirm="Discard"
          >
            <input type="hidden" name="draftId" value={draft.id} />
            <p>The draft will be deleted for good.</p>
          </DialogForm>
        )}
      </>
    );
    return (
      <RecordLayout
        title={subject}
        badge={archived && <Badge>Archived</Badge>}
        back={['Inbox', '/admin/inbox']}
        actions={actions}
        narrow
      >
        {messages.map((message) => message.status !== 'draft' && <MessageCard message={message} />)}
        <Composer to={replyAddress(messages)} draft={draft} />
      </RecordLayout>
    );
  },
  actions: {
    send: action(sendMessage, replyFrom),
    saveDraft: action(saveDraft, replyFrom),
    sendDraft: action(sendDraft, draftFrom),
    updateDraft: action(updateDraft, draftFrom),
    discard: action(
      deleteDraft,
      (form) => ({ id: form.text('draftId') }),
      () => '/admin/inbox',
    ),
    archive: action(archiveThread, (_, { id }) => ({ id, archived: true })),
    unarchive: action(archiveThread, (_, { id }) => ({ id, archived: false })),
  },
};

export const inboxPages: Page[] = [listPage, composePage, savedRepliesPage, threadPage];
