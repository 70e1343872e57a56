import type { Child, FC, PropsWithChildren } from 'hono/jsx';
import { fieldName, type RecordChange } from '../../server/store/changes.ts';
import { labelOf } from '../../server/store/labels.ts';
import { formatDate, formatDateTime, type Instant } from '../../server/values/time.ts';
import { imageOf, mediaPath, recordPath } from '../web/links.ts';
import { useVisit } from '../web/visit.ts';
import { Icon } from './icon.tsx';
import { Table } from './table.tsx';

/** A record's name, linked to its page if it has one. */
export const RecordLink: FC<{ id: string; label?: string }> = ({ id, label }) => {
  const { areas, state } = useVisit();
  const href = recordPath(areas, state, id);
  const text = label ?? labelOf(state, id);
  return href ? <a href={href}>{text}</a> : <span>{text}</span>;
};

export const Thumbnail: FC<{ of: string; icon?: string }> = ({ of, icon = 'image' }) => {
  const fileId = imageOf(useVisit().state, of);
  if (fileId) return <img class="thumbnail" src={mediaPath(fileId)} alt="" width="40" height="40" />;
  return (
    <span class="thumbnail">
      <Icon name={icon} />
    </span>
  );
};

/** A record's picture and linked name, for the first column of a table. */
export const RecordCell: FC<{ id: string; label?: string; detail?: Child; icon?: string }> = ({
  id,
  label,
  detail,
  icon,
}) => (
  <div class="record-cell">
    <Thumbnail of={id} icon={icon} />
    <div>
      <RecordLink id={id} label={label} />
      {detail && <div class="subdued">{detail}</div>}
    </div>
  </div>
);

/** In the store's time zone. `otherwise` stands in for a moment that has not come. */
export const When: FC<{ at: Instant | null; dateOnly?: boolean; otherwise?: string }> = ({
  at,
  dateOnly,
  otherwise = '–',
}) => (
  <>
    {at ? (
      <time datetime={at}>{(dateOnly ? formatDate : formatDateTime)(at, useVisit().state.shop.timeZone)}</time>
    ) : (
      otherwise
    )}
  </>
);

export const ChangeTable: FC<{ changes: readonly Omit<RecordChange, 'kind'>[]; before?: string; after?: string }> = ({
  changes,
  before = 'Before',
  after = 'After',
}) => (
  <Table
    label="Changes"
    ordered
    rows={changes.flatMap((change) => change.fields.map((each) => ({ ...each, change })))}
    empty="No field changed."
    columns={[
      { label: 'Record', cell: ({ change }) => <RecordLink id={change.id} label={change.label} /> },
      { label: 'Field', cell: ({ field }) => fieldName(field) },
      { label: before, cell: (row) => <span class="subdued keep-lines">{row.before}</span> },
      { label: after, cell: (row) => <mark class="keep-lines">{row.after}</mark> },
    ]}
  />
);

/** One entry of a timeline. */
export const Moment: FC<PropsWithChildren<{ at: Instant; who?: string }>> = ({ at, who, children }) => (
  <li>
    {children}
    <div class="subdued">
      {who && `${who} · `}
      <When at={at} />
    </div>
  </li>
);
