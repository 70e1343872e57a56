import { rows } from '../../../server/engine/table.ts';
import { supplierItemsOf } from '../../../server/store/purchasing/lookups.ts';
import { searchPurchases, searchSuppliers, supplierFilter } from '../../../server/store/purchasing/queries.ts';
import type { State } from '../../../server/store/state.ts';
import { formatMoney } from '../../../server/values/money.ts';
import { compareText, humanize, plural } from '../../../server/values/text.ts';
import { figureColumn, linkColumn, withDetail } from '../../ui/columns.tsx';
import { LinkButton } from '../../ui/content.tsx';
import type { Option } from '../../ui/fields.tsx';
import { type Filter, filterBy } from '../../ui/filters.ts';
import { listPage } from '../frame/list-page.tsx';

const suppliersByName = (state: State): Option[] =>
  rows(state.suppliers)
    .toSorted((a, b) => compareText(a.name, b.name))
    .map(({ id, name }) => [id, name]);

export const supplierOptions = (state: State): Option[] => [['', 'Choose a supplier'], ...suppliersByName(state)];

export const suppliersFilter = (state: State): Filter => filterBy('supplierId', 'supplier', suppliersByName(state));

export const supplierListPage = listPage({
  path: '/admin/suppliers',
  title: 'Suppliers',
  buttons: (
    <>
      <LinkButton href="/sites/suppliers" icon="globe">
        Trade directory
      </LinkButton>
      <LinkButton href="/admin/supplier-items" icon="list">
        Supplier items
      </LinkButton>
    </>
  ),
  add: 'Add supplier',
  find: searchSuppliers,
  filter: supplierFilter,
  search: 'Search by name, contact or email',
  sort: 'Supplier',
  columns: (state) => [
    linkColumn('Supplier', ({ name }) => name),
    {
      label: 'Contact',
      cell: ({ contactName, email }) => withDetail(contactName, email),
    },
    { label: 'Terms', cell: ({ paymentTerms, currency }) => `${humanize(paymentTerms)}, ${currency}` },
    figureColumn(
      'Lead time',
      (row) => row.leadTimeDays,
      (days) => plural(days, 'day'),
    ),
    figureColumn('Minimum order', (row) => row.minimumOrder, formatMoney),
    figureColumn('Items', ({ id }) => supplierItemsOf(state, id).length),
    figureColumn('Open orders', ({ id }) => searchPurchases(state, { supplierId: id, stage: 'open' }).length),
  ],
});
