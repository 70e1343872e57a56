import type { FC } from 'hono/jsx';
import { CURRENCIES, PAYMENT_TERMS, type Supplier } from '../../../server/store/purchasing/records.ts';
import { createSupplier } from '../../../server/store/purchasing/supplier-commands.ts';
import { Card } from '../../ui/content.tsx';
import { FieldRow, MoneyField, type Option, optionsFrom, Select, TextField } from '../../ui/fields.tsx';
import { createAction, type Page } from '../../web/page.ts';
import type { PostedForm } from '../../web/posted-form.ts';
import { FormLayout } from '../frame/layout.tsx';
import { StaffNoteField } from '../frame/staff-notes.tsx';

export const SupplierFields: FC<{ supplier?: Supplier }> = ({ supplier }) => (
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
  </>
);

export const supplierFrom = (form: PostedForm) => ({
  ...form.texts('name', 'contactName', 'email', 'phone', 'note'),
  minimumOrder: form.amount('minimumOrder'),
  leadTimeDays: form.integer('leadTimeDays'),
  paymentTerms: form.choice<Supplier['paymentTerms']>('paymentTerms'),
  currency: form.choice<Supplier['currency']>('currency'),
  ...form.texts('bankName', 'accountHolder', 'accountNumber'),
});

export const newSupplierPage: Page = {
  path: '/admin/suppliers/new',
  View: () => (
    <FormLayout title="Add supplier" narrow action="create">
      <SupplierFields />
    </FormLayout>
  ),
  actions: { create: createAction(createSupplier, '/admin/suppliers', supplierFrom) },
};
