import type { FC } from 'hono/jsx';
import { createCustomer } from '../../../server/store/customers/commands.ts';
import type { Customer } from '../../../server/store/customers/records.ts';
import { AddressFields, readAddress } from '../../ui/address.tsx';
import { Card } from '../../ui/content.tsx';
import { Checkbox, FieldRow, TextField } from '../../ui/fields.tsx';
import { createAction, type Page } from '../../web/page.ts';
import type { PostedForm } from '../../web/posted-form.ts';
import { FormLayout } from '../frame/layout.tsx';
import { StaffNoteField } from '../frame/staff-notes.tsx';

export const consentOf = ({ marketingConsent }: Customer): string =>
  marketingConsent ? 'Subscribed' : 'Not subscribed';

export const ConsentField: FC<{ customer?: Customer }> = ({ customer }) => (
  <Checkbox name="marketingConsent" label="Subscribed to marketing mail" checked={customer?.marketingConsent} />
);

export const DetailFields: FC<{ customer?: Customer }> = ({ customer }) => (
  <>
    <TextField name="name" label="Name" value={customer?.name} />
    <FieldRow>
      <TextField name="email" label="Email" value={customer?.email} />
      <TextField name="phone" label="Phone" value={customer?.phone} />
    </FieldRow>
    <ConsentField customer={customer} />
    <TextField name="tags" label="Tags" value={customer?.tags.join(', ')} hint="Separate them with commas." />
    <StaffNoteField label="Note" />
  </>
);

export const detailsFrom = (form: PostedForm) => ({
  ...form.texts('name', 'email', 'phone'),
  marketingConsent: form.has('marketingConsent'),
  tags: form.commaList('tags'),
  note: form.text('note'),
});

export const newCustomerPage: Page = {
  path: '/admin/customers/new',
  View: () => (
    <FormLayout title="Add customer" narrow action="create">
      <Card title="Details">
        <DetailFields />
      </Card>
      <Card title="Default address" hint="Optional.">
        <AddressFields name="addresses.0" />
      </Card>
    </FormLayout>
  ),
  actions: {
    create: createAction(createCustomer, '/admin/customers', (form) => {
      const address = readAddress(form, 'addresses.0');
      const isBlank = Object.values({ ...address, country: '' }).every((text) => !text.trim());
      return { ...detailsFrom(form), addresses: isBlank ? [] : [address] };
    }),
  },
};
