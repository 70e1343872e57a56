import type { Child, FC } from 'hono/jsx';
import { get } from '../../../server/engine/transaction.ts';
import { mergeCustomers } from '../../../server/store/customers/commands.ts';
import { customerFilter, searchCustomers } from '../../../server/store/customers/queries.ts';
import type { Customer } from '../../../server/store/customers/records.ts';
import { ordersOf } from '../../../server/store/orders/lookups.ts';
import type { State } from '../../../server/store/state.ts';
import { PostalAddress } from '../../ui/address.tsx';
import { Card, Columns } from '../../ui/content.tsx';
import { Form, SaveBar } from '../../ui/form.tsx';
import { List } from '../../ui/list.tsx';
import { When } from '../../ui/records.tsx';
import { TableCard } from '../../ui/table.tsx';
import { action, type Page } from '../../web/page.ts';
import { filterFrom, here } from '../../web/visit.ts';
import { Layout } from '../frame/layout.tsx';
import { ConsentField, consentOf } from './customer-form.tsx';
import { CUSTOMER_SEARCH, customerColumns, customerPath } from './customer-list.tsx';

const MergeForm: FC<{ state: State; kept: Customer; duplicate: Customer }> = ({ state, kept, duplicate }) => {
  const compared: [label: string, read: (customer: Customer) => Child][] = [
    ['Name', ({ name }) => name],
    ['Email', ({ email }) => email],
    ['Phone', ({ phone }) => phone || '–'],
    ['Customer since', ({ createdAt }) => <When at={createdAt} dateOnly />],
    ['Orders', ({ id }) => ordersOf(state, id).length],
    [
      'Addresses',
      ({ addresses }) => (
        <div class="stack">
          {addresses.map((each) => (
            <PostalAddress {...each} />
          ))}
        </div>
      ),
    ],
    ['Marketing mail', consentOf],
    ['Tags', ({ tags }) => tags.join(', ') || '–'],
    ['Note', ({ note }) => note || '–'],
  ];
  const outcome = (
    <Card title="After the merge">
      <p>
        The record that stays keeps its name, email and default address. It gains the other's orders, addresses, tags
        and notes, and its phone number if it has none. This cannot be undone.
      </p>
      <ConsentField customer={kept} />
    </Card>
  );
  return (
    <Form action="merge" version={kept.version}>
      <Columns side={outcome}>
        <TableCard
          label="The two records"
          rows={compared}
          columns={[
            { label: 'Field', cell: ([label]) => <span class="subdued">{label}</span> },
            { label: 'Stays', cell: ([, read]) => read(kept) },
            { label: 'Is deleted', cell: ([, read]) => read(duplicate) },
          ]}
        />
      </Columns>
      <SaveBar label="Merge customers" cancel={customerPath(kept.id)} />
    </Form>
  );
};

export const mergePage: Page = {
  path: '/admin/customers/:id/merge',
  View(visit) {
    const { state, id, query } = visit;
    const kept = get(state, 'customers', id);
    const duplicateId = query.get('duplicate');
    const choose = (other: Customer): Child => (
      <a href={here(visit, { duplicate: other.id })} aria-label={`Compare with ${other.email}`}>
        Compare
      </a>
    );
    return (
      <Layout
        title={`Merge a duplicate into ${kept.name}`}
        subtitle={`The record of ${kept.email} stays.`}
        back={[kept.name, customerPath(id)]}
      >
        {duplicateId ? (
          <MergeForm state={state} kept={kept} duplicate={get(state, 'customers', duplicateId)} />
        ) : (
          <List
            noun="other customers"
            search={CUSTOMER_SEARCH}
            sort="Customer"
            rows={() => searchCustomers(state, filterFrom(visit, customerFilter)).filter((each) => each.id !== id)}
            columns={[...customerColumns(state), { label: 'Duplicate', cell: choose }]}
          />
        )}
      </Layout>
    );
  },
  actions: {
    merge: action(
      mergeCustomers,
      (form, { id, query }) => ({
        id,
        duplicateId: query.get('duplicate') ?? '',
        marketingConsent: form.has('marketingConsent'),
      }),
      customerPath,
    ),
  },
};
