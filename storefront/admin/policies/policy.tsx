import { get } from '../../../server/engine/transaction.ts';
import { may } from '../../../server/store/office/lookups.ts';
import { updatePolicy } from '../../../server/store/office/policy-commands.ts';
import { Card, Columns, Prose } from '../../ui/content.tsx';
import { TextArea, TextField } from '../../ui/fields.tsx';
import { EditDialog } from '../../ui/record-actions.tsx';
import { action, type Page } from '../../web/page.ts';
import { Layout } from '../frame/layout.tsx';
import { Contents } from './policy-list.tsx';

export const policyPage: Page = {
  path: '/admin/policies/:id',
  View({ state, store, id }) {
    const { title, body } = get(state, 'policies', id);
    const edit = may(state, store.actor, 'policies.write') && (
      <EditDialog title="Edit this policy">
        <TextField name="title" label="Title" value={title} />
        <TextArea name="body" label="Text" value={body} rows={14} />
      </EditDialog>
    );
    return (
      <Layout title={title} back={['Policies', '/admin/policies']} actions={edit}>
        <Columns side={<Contents />}>
          <Card>
            <Prose text={body} />
          </Card>
        </Columns>
      </Layout>
    );
  },
  actions: {
    save: action(updatePolicy, (form, { id }) => ({ id, title: form.text('title'), body: form.text('body') })),
  },
};
