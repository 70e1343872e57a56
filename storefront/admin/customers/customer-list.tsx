import { derived } from '../../../server/engine/derived.ts';
import { rows } from '../../../server/engine/table.ts';
import { customerFilter, searchCustomers } from '../../../server/store/customers/queries.ts';
import type { Customer } from '../../../server/store/customers/records.ts';
import { ordersOf } from '../../../server/store/orders/lookups.ts';
import type { State } from '../../../server/store/state.ts';
import { formatMoney, sum } from '../../../server/values/money.ts';
import { compareText, distinctTags, unique } from '../../../server/values/text.ts';
import { AddButton, Badge } from '../../ui/content.tsx';
import { type Option, optionsFrom } from '../../ui/fields.tsx';
import { List } from '../../ui/list.tsx';
import { RecordLink } from '../../ui/records.tsx';
import type { Column } from '../../ui/table.tsx';
import type { Page } from '../../web/page.ts';
import { filterFrom } from '../../web/visit.ts';
import { Layout } from '../frame/layout.tsx';

export const spentBy = (state: State, { id }: Customer): number =>
  sum(ordersOf(state, id).map((order) => (order.status === 'cancelled' ? 0 : order.total)));

export const CUSTOMER_SEARCH = 'Search by name, email, phone or address';

export function customerColumns(state: State): Column<Customer>[] {
  const orderCount = ({ id }: Customer): number => ordersOf(state, id).length;
  const city = ({ addresses: [home] }: Customer): string => [home?.city, home?.region].filter(Boolean).join(', ');
  return [
    { label: 'Customer', cell: ({ id }) => <RecordLink id={id} />, sortBy: ({ name }) => name },
    { label: 'Email', cell: ({ email }) => email },
    { label: 'Location', cell: city, sortBy: city },
    { label: 'Tags', cell: ({ tags }) => tags.map((tag) => <Badge>{tag}</Badge>) },
    { label: 'Orders', numeric: true, cell: orderCount, sortBy: orderCount },
    {
      label: 'Spent',
      numeric: true,
      cell: (each) => formatMoney(spentBy(state, each)),
      sortBy: (each) => spentBy(state, each),
    },
  ];
}

export const customerListPage: Page = {
  path: '/admin/customers',
  View(visit) {
    const { state } = visit;
    const tags = derived(state, "customers' tags", () =>
      distinctTags(unique(rows(state.customers).flatMap((each) => each.tags))).sort(compareText),
    );
    return (
      <Layout title="Customers" actions={<AddButton href="/admin/customers/new">Add customer</AddButton>}>
        <List
          noun="customers"
          search={CUSTOMER_SEARCH}
          sort="Customer"
          rows={() => searchCustomers(state, filterFrom(visit, customerFilter))}
          tabs={{
            name: 'marketing',
            label: 'Marketing mail',
            options: [['', 'All'], ...optionsFrom(['subscribed', 'not_subscribed'])],
          }}
          filters={[
            {
              name: 'tag',
              label: 'Filter by tag',
              options: [['', 'All tags'], ...tags.map((tag): Option => [tag, tag])],
            },
          ]}
          columns={customerColumns(state)}
        />
      </Layout>
    );
  },
};
