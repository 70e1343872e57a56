import type { FC } from 'hono/jsx';
import { get } from '../../../server/engine/transaction.ts';
import { purchasesOf, supplierItemsOf } from '../../../server/store/purchasing/lookups.ts';
import {
  searchPurchases,
  searchSupplierItems,
  searchSuppliers,
  supplierFilter,
} from '../../../server/store/purchasing/queries.ts';
import { CURRENCIES, PAYMENT_TERMS, type Supplier } from '../../../server/store/purchasing/records.ts';
import { createSupplier, deleteSupplier, updateSupplier } from '../../../server/store/purchasing/supplier-commands.ts';
import { siteOf } from '../../../server/store/sourcing/lookups.ts';
import { formatMoney } from '../../../server/values/money.ts';
import { humanize, plural } from '../../../server/values/text.ts';
import { figureColumn, linkColumn, withDetail } from '../../ui/columns.tsx';
import { AddButton, Card, Columns, FactsCard, LinkButton } from '../../ui/content.tsx';
import { FieldRow, MoneyField, type Option, optionsFrom, Select, TextField } from '../../ui/fields.tsx';
import { Form, SaveBar } from '../../ui/form.tsx';
import { List } from '../../ui/list.tsx';
import { DeleteButton } from '../../ui/record-actions.tsx';
import { action, createAction, type Page, thisRecord } from '../../web/page.ts';
import type { PostedForm } from '../../web/posted-form.ts';
import { filterFrom } from '../../web/visit.ts';
import { Layout } from '../frame/layout.tsx';
import { RecordHistory, RecordLayout } from '../frame/record-layout.tsx';
import { StaffNoteField } from '../frame/staff-notes.tsx';
import { PurchasesCard } from './purchase-list.tsx';

const SupplierFields: FC<{ supplier?: Supplier }> = ({ supplier }) => (
  <>
    <Card title="Contact">
      <FieldRow>
        <TextField name="name" label="Name" value={supplier?.name} />
        <TextField name="contactName" label="Contact person" value={supplier?.contactName} />
      </FieldRow>
      <FieldRow>
        <TextField name="email" label="Email" value={supplier?.email} />
        <TextField name="phone" label="Phone" value={supplier?.phone} />
      </FieldRow>
      <StaffNoteField label="Note (staff only)" on={supplier} />
    </Card>
    <Card title="Terms" hint="Costs and purchase orders are kept in US dollars, whatever the supplier invoices in.">
      <FieldRow>
        <MoneyField name="minimumOrder" label="Minimum order" value={supplier?.minimumOrder ?? 0} />
        <TextField name="leadTimeDays" label="Lead time" suffix="days" value={supplier?.leadTimeDays ?? 14} />
      </FieldRow>
      <FieldRow>
        <Select
          name="paymentTerms"
          label="Payment terms"
          options={optionsFrom(PAYMENT_TERMS)}
          value={supplier?.paymentTerms ?? 'net_30'}
        />
        <Select
          name="currency"
          label="Invoices in"
          options={CURRENCIES.map((code): Option => [code, code])}
          value={supplier?.currency}
        />
      </FieldRow>
    </Card>
    <Card title="Bank details">
      <FieldRow>
        <TextField name="bankName" label="Bank" value={supplier?.bankName} />
        <TextField name="accountHolder" label="Account holder" value={supplier?.accountHolder} />
        <TextField name="accountNumber" label="Account number" value={supplier?.accountNumber} />
      </FieldRow>
    </Card>
    <SaveBar cancel="/admin/suppliers" />
  </>
);

const supplierFrom = (form: PostedForm) => ({
  ...form.texts('name', 'contactName', 'email', 'phone', 'note'),
  minimumOrder: form.amount('minimumOrder'),
  leadTimeDays: form.integer('leadTimeDays'),
  paymentTerms: form.choice<Supplier['paymentTerms']>('paymentTerms'),
  currency: form.choice<Supplier['currency']>('currency'),
  ...form.texts('bankName', 'accountHolder', 'accountNumber'),
});

const listPage: Page = {
  path: '/admin/suppliers',
  View(visit) {
    const { state } = visit;
    const actions = (
      <>
        <LinkButton href="/sites/suppliers" icon="globe">
          Trade directory
        </LinkButton>
        <LinkButton href="/admin/supplier-items" icon="list">
          Supplier items
        </LinkButton>
        <AddButton href="/admin/suppliers/new">Add supplier</AddButton>
      </>
    );
    return (
      <Layout title="Suppliers" actions={actions}>
        <List
          noun="suppliers"
          search="Search by name, contact or email"
          sort="Supplier"
          rows={searchSuppliers(state, filterFrom(visit, supplierFilter))}
          columns={[
            linkColumn('Supplier', ({ name }: Supplier) => name),
            {
              label: 'Contact',
              cell: ({ contactName, email }) => withDetail(contactName, email),
            },
            { label: 'Terms', cell: ({ paymentTerms, currency }) => `${humanize(paymentTerms)}, ${currency}` },
            figureColumn(
              'Lead time',
              (row: Supplier) => row.leadTimeDays,
              (days) => plural(days, 'day'),
            ),
            figureColumn('Minimum order', (row: Supplier) => row.minimumOrder, formatMoney),
            figureColumn('Items', ({ id }: Supplier) => supplierItemsOf(state, id).length),
            figureColumn(
              'Open orders',
              ({ id }: Supplier) => searchPurchases(state, { supplierId: id, stage: 'open' }).length,
            ),
          ]}
        />
      </Layout>
    );
  },
};

const newPage: Page = {
  path: '/admin/suppliers/new',
  View: () => (
    <Layout title="Add supplier" back={['Suppliers', '/admin/suppliers']} narrow>
      <Form action="create">
        <SupplierFields />
      </Form>
    </Layout>
  ),
  actions: { create: createAction(createSupplier, '/admin/suppliers', supplierFrom) },
};

const supplierPage: Page = {
  path: '/admin/suppliers/:id',
  View({ state, id }) {
    const supplier = get(state, 'suppliers', id);
    const purchases = purchasesOf(state, id);
    const items = `/admin/supplier-items?supplierId=${id}`;
    const site = siteOf(state, supplier.name);
    const low = searchSupplierItems(state, { supplierId: id, stock: 'low' });
    const leading = site && (
      <LinkButton href={`/sites/suppliers/${site.handle}`} icon="globe">
        Website
      </LinkButton>
    );
    const actions = (
      <>
        {purchases.length === 0 && <DeleteButton noun="supplier" name={supplier.name} />}
        <AddButton href={`/admin/purchase-orders/new?supplierId=${id}`}>New purchase order</AddButton>
      </>
    );
    const side = (
      <>
        <FactsCard
          title="Items"
          actions={<a href={items}>View items</a>}
          items={[
            ['Listed', plural(supplierItemsOf(state, id).length, 'variant')],
            ['To reorder', <a href={`${items}&stock=low`}>{plural(low.length, 'variant')}</a>],
          ]}
        />
        <PurchasesCard purchases={purchases} all={`supplierId=${id}`} />
        <RecordHistory />
      </>
    );
    return (
      <RecordLayout
        title={supplier.name}
        back={['Suppliers', '/admin/suppliers']}
        leadingActions={leading}
        actions={actions}
      >
        <Columns side={side}>
          <Form action="save" version={supplier.version}>
            <SupplierFields supplier={supplier} />
          </Form>
        </Columns>
      </RecordLayout>
    );
  },
  actions: {
    save: action(updateSupplier, (form, { id }) => ({ id, ...supplierFrom(form) })),
    remove: action(deleteSupplier, thisRecord, () => '/admin/suppliers'),
  },
};

export const supplierPages: Page[] = [listPage, newPage, supplierPage];
