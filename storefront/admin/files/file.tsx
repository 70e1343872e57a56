import { get } from '../../../server/engine/transaction.ts';
import { labelOf } from '../../../server/store/labels.ts';
import { deleteFile } from '../../../server/store/office/file-commands.ts';
import { fileText } from '../../../server/store/office/file-content.ts';
import { Card, Columns, FactsCard, LinkButton } from '../../ui/content.tsx';
import { DeleteButton } from '../../ui/record-actions.tsx';
import { RecordLink, When } from '../../ui/records.tsx';
import { mediaPath } from '../../web/links.ts';
import { action, type Page, thisRecord } from '../../web/page.ts';
import { RecordLayout } from '../frame/record-layout.tsx';
import { filePath } from './file-form.tsx';
import { typeOf, usersOf } from './file-list.tsx';
import { FilePreview } from './file-preview.tsx';

export const filePage: Page = {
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
          <LinkButton href={`${filePath(id)}/edit`} icon="pencil">
            Edit
          </LinkButton>
        )}
        {fileText(file) !== undefined && (
          <LinkButton href={`${filePath(id)}/copy`} icon="copy">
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
      <RecordLayout title={file.name} leadingActions={leading} actions={actions}>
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
