import type { FC } from 'hono/jsx';
import { rows } from '../../../server/engine/table.ts';
import { get } from '../../../server/engine/transaction.ts';
import { may } from '../../../server/store/office/lookups.ts';
import { updatePolicy } from '../../../server/store/office/policy-commands.ts';
import { PERMISSIONS, type Permission, ROLES } from '../../../server/store/office/roles.ts';
import { Badge, Card, Columns, FactsCard, Prose } from '../../ui/content.tsx';
import { TextArea, TextField } from '../../ui/fields.tsx';
import { EditDialog } from '../../ui/record-actions.tsx';
import { action, type Page } from '../../web/page.ts';
import { useVisit } from '../../web/visit.ts';
import { Layout } from '../frame/layout.tsx';

const Contents: FC = () => {
  const { state, id } = useVisit();
  return (
    <Card title="Contents" flush>
      <div class="link-rows">
        {rows(state.policies).map((policy) => (
          <a href={`/admin/policies/${policy.id}`} aria-current={policy.id === id ? 'page' : undefined}>
            {policy.title}
          </a>
        ))}
      </div>
    </Card>
  );
};

const handbookPage: Page = {
  path: '/admin/policies',
  View({ state, store }) {
    const { title } = ROLES[get(state, 'staff', store.actor).role];
    const side = (
      <>
        <Contents />
        <FactsCard
          title={`Your role: ${title}`}
          items={Object.entries(PERMISSIONS).map(([permission, text]) => [
            text,
            may(state, store.actor, permission as Permission) ? <Badge tone="success">Yes</Badge> : <Badge>No</Badge>,
          ])}
        />
        <FactsCard title="Team" items={rows(state.staff).map(({ name, role }) => [ROLES[role].title, name])} />
      </>
    );
    return (
      <Layout title="Policies" subtitle="These rules bind all staff, even where the admin would allow more.">
        <Columns side={side}>
          {rows(state.policies).map((policy) => (
            <Card title={policy.title}>
              <Prose text={policy.body} />
            </Card>
          ))}
        </Columns>
      </Layout>
    );
  },
};

const policyPage: Page = {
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

export const policyPages: Page[] = [handbookPage, policyPage];
