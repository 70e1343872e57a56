import type { FC } from 'hono/jsx';
import { rows } from '../../../server/engine/table.ts';
import { get } from '../../../server/engine/transaction.ts';
import { may } from '../../../server/store/office/lookups.ts';
import type { Policy } from '../../../server/store/office/records.ts';
import { PERMISSIONS, type Permission, ROLES } from '../../../server/store/office/roles.ts';
import type { State } from '../../../server/store/state.ts';
import { searchFor } from '../../../server/values/text.ts';
import { Badge, Card, Columns, FactsCard, Prose } from '../../ui/content.tsx';
import type { Page } from '../../web/page.ts';
import { useVisit } from '../../web/visit.ts';
import { Layout } from '../frame/layout.tsx';

export function searchPolicies(state: State, { q }: { q: string }): Policy[] {
  const matches = searchFor(q);
  return rows(state.policies).filter(({ title, body }) => matches(() => [title, body]));
}

export const Contents: FC = () => {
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

export const policyListPage: Page = {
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
