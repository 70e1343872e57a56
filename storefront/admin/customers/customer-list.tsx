import { derived } from '../../../server/engine/derived.ts';
import { rows } from '../../../server/engine/table.ts';
import { customerFilter, searchCustomers } from '../../../server/store/customers/queries.ts';
import type { Customer } from '../../../server/store/customers/records.ts';
import { ordersOf } from '../../../server/store/orders/lookups.ts';
import type { State } from '../../../server/store/state.ts';
import { formatMoney, sum } from '../../../server/values/money.ts';
import { compareText, distinctTags, unique } from '../../../server/values/text.ts';
import { figureColumn, linkColumn, textColumn } from '../../ui/columns.tsx';
import { AddButton, Badge } from '../../ui/content.tsx';
import { type Option, optionsFrom } from '../../ui/fields.tsx';
import { filterBy, tabsFor } from '../../ui/filters.ts';
import { List } from '../../ui/list.tsx';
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
    linkColumn('Customer', ({ name }) => name),
    { label: 'Email', cell: ({ email }) => email },
    textColumn('City', city),
    { label: 'Tags', cell: ({ tags }) => tags.map((tag) => <Badge>{tag}</Badge>) },
    figureColumn('Orders', orderCount),
    figureColumn('Spent', (each) => spentBy(state, each), formatMoney),
  ];
}

export const customerListPage: Page = {
  path: '/admin/customers',
  View(visit) {
    const { state } = visit;
    const tags = derived(state, "customers' tags", () =>
      distinctTags(unique(rows(state.customers).flatMap((each) => each.tags)))
        .sort(compareText)
        .map((tag): Option => [tag, tag]),
    );
    return (
      <Layout title="Customers" actions={<AddButton href="/admin/customers/new">Add customer</AddButton>}>
        <List
          noun="customers"
          search={CUSTOMER_SEARCH}
          sort="Customer"
          rows={() => searchCustomers(state, filterFrom(visit, customerFilter))}
          tabs={tabsFor('marketing', 'Marketing mail', optionsFrom(['subscribed', 'not_subscribed']))}
          filters={[filterBy('tag', 'tag', tags)]}
          columns={customerColumns(state)}
        />
      </Layout>
    );
  },
};
