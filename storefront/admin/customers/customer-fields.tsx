import type { FC } from 'hono/jsx';
import type { Customer } from '../../../server/store/customers/records.ts';
import { Checkbox, FieldRow, TextField } from '../../ui/fields.tsx';
import type { PostedForm } from '../../web/posted-form.ts';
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
