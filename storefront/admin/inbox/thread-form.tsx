import type { FC } from 'hono/jsx';
import { get } from '../../../server/engine/transaction.ts';
import { saveDraft, sendMessage } from '../../../server/store/office/mail-commands.ts';
import type { Message } from '../../../server/store/office/records.ts';
import { Card } from '../../ui/content.tsx';
import { TextArea, TextField } from '../../ui/fields.tsx';
import { Form, Submit } from '../../ui/form.tsx';
import { Picker } from '../../ui/picker.tsx';
import { action, type Page } from '../../web/page.ts';
import type { PostedForm } from '../../web/posted-form.ts';
import type { Visit } from '../../web/visit.ts';
import { Layout } from '../frame/layout.tsx';
import { SavedReplyPicker } from './saved-replies.tsx';

export const Composer: FC<{ to?: string; draft?: Message; isNew?: boolean }> = ({ to, draft, isNew }) => {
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

export const contentFrom = (form: PostedForm) => ({
  to: form.text('to'),
  body: form.text('body'),
  attachmentIds: form.all('attachmentIds'),
});
const newFrom = (form: PostedForm) => ({ subject: form.text('subject'), ...contentFrom(form) });
const toThread = (id: string, { state }: Visit): string => `/admin/inbox/${get(state, 'messages', id).threadId}`;

export const newThreadPage: Page = {
  path: '/admin/inbox/new',
  View: () => (
    <Layout title="New message" back={['Inbox', '/admin/inbox']} narrow>
      <Composer isNew />
    </Layout>
  ),
  actions: { send: action(sendMessage, newFrom, toThread), saveDraft: action(saveDraft, newFrom, toThread) },
};
