import type { FC } from 'hono/jsx';
import type { Location } from '../../../server/store/inventory/records.ts';
import { FieldRow, TextField } from '../../ui/fields.tsx';
import type { PostedForm } from '../../web/posted-form.ts';

export const LocationFields: FC<{ location?: Location }> = ({ location }) => (
  <>
    <TextField name="name" label="Name" value={location?.name} />
    <FieldRow>
      <TextField name="code" label="Code" value={location?.code} hint="A short name, such as EAST." />
      <TextField name="city" label="City" value={location?.city} />
    </FieldRow>
  </>
);

export const locationFrom = (form: PostedForm) => form.texts('name', 'code', 'city');
