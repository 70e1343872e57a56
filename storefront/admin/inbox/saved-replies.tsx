import type { FC } from 'hono/jsx';
import { bodyOf, SAVED_REPLIES } from '../../../server/store/office/saved-replies.ts';
import { Card, Prose } from '../../ui/content.tsx';
import { Select } from '../../ui/fields.tsx';
import type { Page } from '../../web/page.ts';
import { Layout } from '../frame/layout.tsx';

const REPLIES = Object.values(SAVED_REPLIES);

const FILLS = JSON.stringify(
  Object.fromEntries(REPLIES.map((reply) => [reply.title, { subject: reply.subject, body: bodyOf(reply) }])),
);

/** Choosing a reply puts it in the form's message, and in its subject where it has one. */
export const SavedReplyPicker: FC = () => (
  <div data-fills={FILLS}>
    <Select
      name="savedReply"
      label="Saved reply"
      hint="Choosing one replaces the message. Then fill in its blanks."
      options={[['', 'None'], ...REPLIES.map(({ title }) => [title, title] as const)]}
    />
  </div>
);

export const savedRepliesPage: Page = {
  path: '/admin/inbox/saved-replies',
  View: () => (
    <Layout
      title="Saved replies"
      subtitle="Choose one while you write a message, and fill in its blanks."
      back={['Inbox', '/admin/inbox']}
      narrow
    >
      {REPLIES.map((reply) => (
        <Card title={reply.title} hint={reply.useWhen}>
          <Prose text={`Subject: ${reply.subject}\n\n${bodyOf(reply)}`} />
        </Card>
      ))}
    </Layout>
  ),
};
