import { slotOf } from '../../../server/engine/table.ts';
import { productsShowing } from '../../../server/store/catalog/lookups.ts';
import { labelOf } from '../../../server/store/labels.ts';
import { addFile } from '../../../server/store/office/file-commands.ts';
import { FILE_LIMITS } from '../../../server/store/office/file-limits.ts';
import { messagesAttaching } from '../../../server/store/office/lookups.ts';
import { fileFilter, searchFiles } from '../../../server/store/office/queries.ts';
import type { StoredFile } from '../../../server/store/office/records.ts';
import { returnsShowing } from '../../../server/store/returns/lookups.ts';
import type { State } from '../../../server/store/state.ts';
import { themesUsing } from '../../../server/store/theme/lookups.ts';
import { claimsShowing } from '../../../server/store/warranties/lookups.ts';
import { LinkButton } from '../../ui/content.tsx';
import { FileField } from '../../ui/fields.tsx';
import { tabsFor } from '../../ui/filters.ts';
import { DialogForm } from '../../ui/form.tsx';
import { RecordCell, When } from '../../ui/records.tsx';
import { createAction } from '../../web/page.ts';
import { listPage } from '../frame/list-page.tsx';
import { uploadIn } from './uploads.ts';

const TYPE_TABS = tabsFor('type', 'Type', [
  ['document', 'Documents'],
  ['image', 'Images'],
]);

const TYPE_NAMES: Record<string, string> = { 'text/plain': 'Text', 'application/octet-stream': 'Other' };
export const typeOf = ({ mediaType }: StoredFile): string =>
  TYPE_NAMES[mediaType] ?? mediaType.replace(/^.*\//, '').toUpperCase();

export const usersOf = (state: State, id: string): string[] => [
  ...productsShowing(state, id).map((product) => product.id),
  ...themesUsing(state, id).map((theme) => theme.id),
  ...messagesAttaching(state, id).map((message) => message.threadId),
  ...[...returnsShowing(state, id), ...claimsShowing(state, id)].map((each) => each.id),
];

export const fileListPage = listPage({
  path: '/admin/files',
  title: 'Files',
  buttons: (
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
        <FileField name="base64" label="File" hint={FILE_LIMITS} />
      </DialogForm>
    </>
  ),
  find: searchFiles,
  filter: fileFilter,
  search: 'Search files',
  sort: '-Added',
  tabs: TYPE_TABS,
  columns: (state) => [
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
  ],
  actions: { upload: createAction(addFile, '/admin/files', uploadIn) },
});
