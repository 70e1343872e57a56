import type { FC } from 'hono/jsx';
import { Refusal } from '../../../server/engine/refusal.ts';
import { get } from '../../../server/engine/transaction.ts';
import { addFile, editFile } from '../../../server/store/office/file-commands.ts';
import { fileText } from '../../../server/store/office/file-content.ts';
import type { StoredFile } from '../../../server/store/office/records.ts';
import type { State } from '../../../server/store/state.ts';
import { Card } from '../../ui/content.tsx';
import { TextArea, TextField } from '../../ui/fields.tsx';
import { action, createAction, type Page } from '../../web/page.ts';
import type { PostedForm } from '../../web/posted-form.ts';
import { FormLayout } from '../frame/layout.tsx';

export const filePath = (id: string): string => `/admin/files/${id}`;

function textFile(state: State, id: string): StoredFile {
  const file = get(state, 'files', id);
  if (fileText(file) === undefined) throw new Refusal('NOT_FOUND', 'Only a text file can be edited or copied.');
  return file;
}

/** For `file` itself, or for a new file, which may start as a copy of `original`. */
const Editor: FC<{ file?: StoredFile; original?: StoredFile }> = ({ file, original = file }) => {
  const back = original ? filePath(original.id) : '/admin/files';
  return (
    <FormLayout
      title={file ? `Edit ${file.name}` : 'New text file'}
      back={[original?.name ?? 'Files', back]}
      action="save"
      version={file?.version}
      saveLabel="Save file"
    >
      <Card>
        <TextField name="name" label="File name" hint="Such as notes.txt or prices.csv." value={file?.name} />
        <div class="file-editor">
          <TextArea
            name="text"
            label="Content"
            hint="In a CSV file, write a row on each line, with commas between its cells."
            value={original && fileText(original)}
            rows={18}
          />
        </div>
      </Card>
    </FormLayout>
  );
};

const typedFile = (form: PostedForm) => ({ name: form.text('name'), text: form.text('text').replaceAll('\r\n', '\n') });

/** An agent that sees only pixels cannot upload, so it writes its documents here. */
export const fileFormPages: Page[] = [
  {
    path: '/admin/files/new',
    View: () => <Editor />,
    actions: { save: createAction(addFile, '/admin/files', typedFile) },
  },
  {
    path: '/admin/files/:id/copy',
    View: ({ state, id }) => <Editor original={textFile(state, id)} />,
    actions: { save: createAction(addFile, '/admin/files', typedFile) },
  },
  {
    path: '/admin/files/:id/edit',
    View: ({ state, id }) => <Editor file={textFile(state, id)} />,
    actions: { save: action(editFile, (form, { id }) => ({ id, ...typedFile(form) }), filePath) },
  },
];
