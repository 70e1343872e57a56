import type { FC } from 'hono/jsx';
import { get } from '../../../server/engine/transaction.ts';
import { encodingWarning, fileText } from '../../../server/store/office/file-content.ts';
import { isImage } from '../../../server/store/office/queries.ts';
import type { StoredFile } from '../../../server/store/office/records.ts';
import { readingsOf } from '../../../server/values/csv.ts';
import { Banner, Empty } from '../../ui/content.tsx';
import { Icon } from '../../ui/icon.tsx';
import { RecordLink } from '../../ui/records.tsx';
import { Table } from '../../ui/table.tsx';
import { useVisit } from '../../web/visit.ts';
import { PicturePreview } from './picture-preview.tsx';

const MAX_TABLE_ROWS = 500;

/** A file that is not a plain, even table is shown as the text that it is, so that nothing is hidden or misread. */
const tableIn = (text: string): string[][] | undefined =>
  readingsOf(text)
    .map(({ rows }) => rows)
    .filter(([header = [], ...lines]) => header.length > 1 && lines.every((line) => line.length === header.length))
    .sort((a, b) => b.flat().length - a.flat().length)
    .find((lines) => lines.length > 1 && lines.length <= MAX_TABLE_ROWS);

const TextPreview: FC<{ file: StoredFile; text: string }> = ({ file, text }) => {
  const [header, ...lines] = (/\.[ct]sv$/i.test(file.name) && tableIn(text)) || [];
  if (!header) return <pre class="file-text">{text}</pre>;
  return (
    <Table
      label={file.name}
      rows={lines}
      ordered
      columns={header.map((label, index) => ({ label, verbatim: true, cell: (line: string[]) => line[index] }))}
    />
  );
};

/** Shows a file in the page, since an agent that sees only pixels cannot open a download. */
export const FilePreview: FC<{ file: StoredFile }> = ({ file }) => {
  if (isImage(file)) return <PicturePreview file={file} />;
  const text = fileText(file);
  if (text === undefined) return <Empty icon="file" title="There is no preview for this kind of file" />;
  const warning = encodingWarning(file, text);
  return (
    <>
      {warning && <Banner tone="warning">{warning}</Banner>}
      <TextPreview file={file} text={text} />
    </>
  );
};

export const Attachment: FC<{ id: string }> = ({ id }) => (
  <div class="attachment">
    <p>
      <Icon name="paperclip" /> <RecordLink id={id} />
    </p>
    <FilePreview file={get(useVisit().state, 'files', id)} />
  </div>
);
