import { slotOf } from '../../../server/engine/table.ts';
import { get } from '../../../server/engine/transaction.ts';
import { productsShowing } from '../../../server/store/catalog/lookups.ts';
import { labelOf } from '../../../server/store/labels.ts';
import { addFile, deleteFile } from '../../../server/store/office/file-commands.ts';
import { fileText } from '../../../server/store/office/file-content.ts';
import { messagesAttaching } from '../../../server/store/office/lookups.ts';
import { fileFilter, searchFiles } from '../../../server/store/office/queries.ts';
import type { StoredFile } from '../../../server/store/office/records.ts';
import { returnsShowing } from '../../../server/store/returns/lookups.ts';
import type { State } from '../../../server/store/state.ts';
import { themesUsing } from '../../../server/store/theme/lookups.ts';
import { claimsShowing } from '../../../server/store/warranties/lookups.ts';
import { Card, Columns, FactsCard, LinkButton } from '../../ui/content.tsx';
import { FileField } from '../../ui/fields.tsx';
import { tabsFor } from '../../ui/filters.ts';
import { DialogForm } from '../../ui/form.tsx';
import { List } from '../../ui/list.tsx';
import { DeleteButton } from '../../ui/record-actions.tsx';
import { RecordCell, RecordLink, When } from '../../ui/records.tsx';
import { mediaPath } from '../../web/links.ts';
import { action, createAction, type Page, thisRecord } from '../../web/page.ts';
import { filterFrom } from '../../web/visit.ts';
import { Layout } from '../frame/layout.tsx';
import { RecordLayout } from '../frame/record-layout.tsx';
import { fileEditorPages, toFile } from './file-editor.tsx';
import { FilePreview } from './file-preview.tsx';

const TYPE_TABS = tabsFor('type', 'Type', [
  ['document', 'Documents'],
  ['image', 'Images'],
]);

const TYPE_NAMES: Record<string, string> = { 'text/plain': 'Text', 'application/octet-stream': 'Other' };
const typeOf = ({ mediaType }: StoredFile): string =>
  TYPE_NAMES[mediaType] ?? mediaType.replace(/^.*\//, '').toUpperCase();

const usersOf = (state: State, id: string): string[] => [
  ...productsShowing(state, id).map((product) => product.id),
  ...themesUsing(state, id).map((theme) => theme.id),
  ...messagesAttaching(state, id).map((message) => message.threadId),
  ...[...returnsShowing(state, id), ...claimsShowing(state, id)].map((each) => each.id),
];

const listPage: Page = {
  path: '/admin/files',
  View(visit) {
    const { state } = visit;
    const actions = (
      <>
        <LinkButton href="/admin/files/new" icon="file-plus">
          New text file
        </LinkButton>
        <DialogForm
          action="upload"
          upload
          look="primary"
          icon="upload"
          label="Upload"
          title="Upload a file"
          confirm="Upload file"
        >
          <FileField name="base64" label="File" hint="Up to 1 MB." />
        </DialogForm>
      </>
    );
    return (
      <Layout title="Files" actions={actions}>
        <List
          noun="files"
          search="Search files"
          sort="-Added"
          rows={() => searchFiles(state, filterFrom(visit, fileFilter))}
          tabs={TYPE_TABS}
          columns={[
            { label: 'File', cell: ({ id }) => <RecordCell id={id} icon="file-text" />, sortBy: ({ name }) => name },
            { label: 'Type', cell: typeOf },
            {
              label: 'Used in',
              cell: ({ id }) =>
                usersOf(state, id)
                  .map((user) => labelOf(state, user))
                  .join(', ') || '–',
            },
            { label: 'Added', cell: ({ createdAt }) => <When at={createdAt} />, sortBy: ({ id }) => slotOf(id) },
          ]}
        />
      </Layout>
    );
  },
  actions: {
    upload: createAction(addFile, '/admin/files', async (form) => {
      const file = form.data.get('base64');
      if (file instanceof File && file.name)
        return { name: file.name, base64: Buffer.from(await file.arrayBuffer()).toString('base64') };
      form.mistakes.base64 = 'Choose a file.';
      return { name: 'none' };
    }),
  },
};

const filePage: Page = {
  path: '/admin/files/:id',
  View({ state, id }) {
    const file = get(state, 'files', id);
    const users = usersOf(state, id);
    const leading = (
      <>
        <LinkButton href={`${mediaPath(id)}?download`} icon="download">
          Download
        </LinkButton>
        {users.length === 0 && fileText(file) !== undefined && (
          <LinkButton href={`${toFile(id)}/edit`} icon="pencil">
            Edit
          </LinkButton>
        )}
        {fileText(file) !== undefined && (
          <LinkButton href={`${toFile(id)}/copy`} icon="copy">
            Make a copy
          </LinkButton>
        )}
      </>
    );
    const actions = users.length === 0 && <DeleteButton noun="file" name={file.name} />;
    const side = (
      <>
        <FactsCard
          title="Details"
          items={[
            ['Type', typeOf(file)],
            ['Added', <When at={file.createdAt} />],
            ['By', labelOf(state, file.uploadedBy)],
          ]}
        />
        <Card title="Used in">
          {users.length > 0 ? (
            users.map((user) => <RecordLink id={user} />)
          ) : (
            <p class="subdued">Nothing uses this file.</p>
          )}
        </Card>
      </>
    );
    return (
      <RecordLayout title={file.name} back={['Files', '/admin/files']} leadingActions={leading} actions={actions}>
        <Columns side={side}>
          <Card flush>
            <FilePreview file={file} />
          </Card>
        </Columns>
      </RecordLayout>
    );
  },
  actions: {
    remove: action(deleteFile, thisRecord, () => '/admin/files'),
  },
};

export const filePages: Page[] = [listPage, ...fileEditorPages, filePage];
