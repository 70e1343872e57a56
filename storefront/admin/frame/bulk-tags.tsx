import type { FC } from 'hono/jsx';
import { Choices, optionsFrom, TextField } from '../../ui/fields.tsx';
import { DialogForm } from '../../ui/form.tsx';
import type { PostedForm } from '../../web/posted-form.ts';

export const ADD_OR_REMOVE = optionsFrom(['add', 'remove']);

/** The form of a list's `tags` action. */
export const BulkTags: FC<{ of: string }> = ({ of }) => (
  <DialogForm
    action="tags"
    takesSelection
    label="Tags"
    title={`Change the tags of the selected ${of}`}
    confirm="Apply tags"
  >
    <Choices name="change" label="Change" options={ADD_OR_REMOVE} value="add" inline />
    <TextField name="tags" label="Tags" hint="Separate tags with commas." />
  </DialogForm>
);

export function tagChangesFrom(form: PostedForm) {
  const tags = form.commaList('tags');
  if (tags.length === 0) form.mistakes.tags = 'Enter at least one tag.';
  return { items: form.selection(), [form.text('change') === 'add' ? 'addTags' : 'removeTags']: tags };
}
