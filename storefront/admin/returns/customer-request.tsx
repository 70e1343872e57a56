import type { FC } from 'hono/jsx';
import { Card, Prose } from '../../ui/content.tsx';
import { Picker } from '../../ui/picker.tsx';
import { Attachment } from '../files/file-preview.tsx';

// What the pages of a return and of a warranty claim have in common.

export const CustomerWords: FC<{ text: string; fileIds: readonly string[] }> = (props) => (
  <Card title="From the customer">
    {props.text ? <Prose text={props.text} /> : <p class="subdued">No comment.</p>}
    {props.fileIds.map((id) => (
      <Attachment id={id} />
    ))}
  </Card>
);

export const FilesField: FC<{ value: readonly string[] }> = ({ value }) => (
  <Picker name="fileIds" label="Photos and papers" source="files" browse="Attach files" value={value} />
);
