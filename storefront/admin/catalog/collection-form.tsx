import type { FC } from 'hono/jsx';
import type { Collection } from '../../../server/store/catalog/records.ts';
import { TextArea, TextField } from '../../ui/fields.tsx';
import type { PostedForm } from '../../web/posted-form.ts';

export const CollectionFields: FC<{ collection?: Collection }> = ({ collection }) => (
  <>
    <TextField name="title" label="Title" value={collection?.title} />
    <TextArea name="description" label="Description" value={collection?.description} rows={3} />
    <TextField name="handle" label="URL handle" prefix="/collections/" value={collection?.handle} />
  </>
);

export const collectionFrom = (form: PostedForm) => ({
  title: form.text('title'),
  description: form.text('description'),
  handle: form.optional('text', 'handle') ?? undefined,
});
