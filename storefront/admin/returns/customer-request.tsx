import type { FC } from 'hono/jsx';
import { Card, Prose } from '../../ui/content.tsx';
import { optionsFrom, Select } from '../../ui/fields.tsx';
import { Picker } from '../../ui/picker.tsx';
import type { PostedForm } from '../../web/posted-form.ts';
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

/** Nothing is chosen at first, since the choice is final. Read it with `chosen`. */
export const FinalChoice: FC<{ name: string; label: string; values: readonly string[] }> = ({
  name,
  label,
  values,
}) => <Select name={name} label={label} options={[['', `Choose a ${label.toLowerCase()}`], ...optionsFrom(values)]} />;

export function chosen<T extends string>(form: PostedForm, name: string): T {
  if (!form.text(name)) form.mistakes[name] = `Choose a ${name}.`;
  return form.choice<T>(name);
}
