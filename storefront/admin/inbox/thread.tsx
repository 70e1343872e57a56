import type { FC } from 'hono/jsx';
import { get } from '../../../server/engine/transaction.ts';
import { questionsOn } from '../../../server/store/desk/lookups.ts';
import type { Question } from '../../../server/store/desk/records.ts';
import { labelOf } from '../../../server/store/labels.ts';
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
import type { Message } from '../../../server/store/office/records.ts';
import { humanize } from '../../../server/values/text.ts';
import { Avatar, Badge, Prose } from '../../ui/content.tsx';
import { DialogForm, Form, Submit } from '../../ui/form.tsx';
import { RecordLink, When } from '../../ui/records.tsx';
import { action, type Page } from '../../web/page.ts';
import type { PostedForm } from '../../web/posted-form.ts';
import { useVisit, type Visit } from '../../web/visit.ts';
import { Attachment } from '../files/file-preview.tsx';
import { RecordLayout } from '../frame/record-layout.tsx';
import { Composer, contentFrom } from './thread-form.tsx';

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

const QuestionCard: FC<{ question: Question }> = ({ question: { id, askedBy, toName, need, text, createdAt } }) => (
  <article class="card card-body">
    <div class="spread">
      <div>
        <strong>{labelOf(useVisit().state, askedBy)}</strong> asked {toName}:{' '}
        <RecordLink id={id} label={humanize(need)} />
      </div>
      <span class="subdued">
        <Badge tone="info">Question</Badge> <When at={createdAt} />
      </span>
    </div>
    {text && <Prose text={text} />}
  </article>
);

const replyFrom = (form: PostedForm, { id }: Visit) => ({ threadId: id, ...contentFrom(form) });
const draftFrom = (form: PostedForm) => ({ id: form.text('draftId'), ...contentFrom(form) });
export const threadPage: Page = {
  path: '/admin/inbox/:id',
  View({ state, store, id }) {
    const { subject, archived, version } = get(state, 'threads', id);
    const messages = messagesIn(state, id);
    store.marks.open(messages);
    const told = [...messages.filter(({ status }) => status !== 'draft'), ...questionsOn(state, id)].sort(
      (a, b) => Date.parse(a.updatedAt) - Date.parse(b.updatedAt),
    );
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
      <RecordLayout title={subject} badge={archived && <Badge>Archived</Badge>} actions={actions} narrow>
        {told.map((each) => ('need' in each ? <QuestionCard question={each} /> : <MessageCard message={each} />))}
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
