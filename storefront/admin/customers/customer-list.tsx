import { derived } from '../../../server/engine/derived.ts';
import { rows } from '../../../server/engine/table.ts';
import { bulkUpdateCustomers } from '../../../server/store/customers/commands.ts';
import { customerFilter, searchCustomers } from '../../../server/store/customers/queries.ts';
import type { Customer } from '../../../server/store/customers/records.ts';
import { ordersOf } from '../../../server/store/orders/lookups.ts';
import { balanceOf } from '../../../server/store/payments/lookups.ts';
import type { State } from '../../../server/store/state.ts';
import { formatMoney, sum } from '../../../server/values/money.ts';
import { compareText, distinctTags, unique } from '../../../server/values/text.ts';
import { figureColumn, linkColumn, textColumn } from '../../ui/columns.tsx';
import { Badge } from '../../ui/content.tsx';
import { type Option, optionsFrom } from '../../ui/fields.tsx';
import { filterBy, tabsFor } from '../../ui/filters.ts';
import { byVersion, type Column } from '../../ui/table.tsx';
import { action } from '../../web/page.ts';
import { BulkTags, tagChangesFrom } from '../frame/bulk-tags.tsx';
import { listPage } from '../frame/list-page.tsx';

export const customerPath = (id: string): string => `/admin/customers/${id}`;

/** What was paid, less refunds. */
export const spentBy = (state: State, { id }: Customer): number =>
  sum(
    ordersOf(state, id)
      .map((order) => balanceOf(state, order))
      .map(({ paid, refunded }) => paid - refunded),
  );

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

const tagsInUse = (state: State): Option[] =>
  derived(state, "customers' tags", () =>
    distinctTags(unique(rows(state.customers).flatMap((each) => each.tags)))
      .sort(compareText)
      .map((tag) => [tag, tag]),
  );

export const customerListPage = listPage({
  path: '/admin/customers',
  title: 'Customers',
  add: 'Add customer',
  find: searchCustomers,
  filter: customerFilter,
  search: CUSTOMER_SEARCH,
  sort: 'Customer',
  tabs: tabsFor('marketing', 'Marketing mail', optionsFrom(['subscribed', 'not_subscribed'])),
  filters: (state) => [filterBy('tag', 'tag', tagsInUse(state))],
  columns: customerColumns,
  // Customers may share a name.
  selection: { ...byVersion(), label: ({ name, email }) => `${name} (${email})` },
  bulkActions: <BulkTags of="customers" />,
  actions: { tags: action(bulkUpdateCustomers, tagChangesFrom) },
});
