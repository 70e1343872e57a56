import type { FC } from 'hono/jsx';
import { fieldName } from '../../../server/store/changes.ts';
import { PREVIEW_ITEMS, type Preview } from '../../../server/store/sheets/queries.ts';
import { type Note, rowsOf } from '../../../server/store/sheets/sheet.ts';
import { KINDS, type Kind } from '../../../server/store/state.ts';
import { humanize, plural } from '../../../server/values/text.ts';
import { Badge, Banner, Card, Figures } from '../../ui/content.tsx';
import { ChangeTable } from '../../ui/records.tsx';
import { TableCard } from '../../ui/table.tsx';

type Change = Preview['changes'][number];

const firstOf = (count: number): string | undefined =>
  count > PREVIEW_ITEMS ? `The first ${PREVIEW_ITEMS} of ${count.toLocaleString('en-US')}.` : undefined;

const RowNotes: FC<{ title: string; hint?: string; notes: readonly Note[] }> = ({ title, hint, notes }) => (
  <TableCard
    title={title}
    hint={hint}
    rows={notes}
    ordered
    columns={[
      { label: 'Row', cell: (note) => <span class="no-wrap">{rowsOf(note)}</span> },
      { label: 'Column', cell: ({ column }) => column ?? '–' },
      { label: 'Message', cell: ({ message }) => message },
    ]}
  />
);

/** What a new record's label or its defaults say already. */
const GOES_WITHOUT_SAYING = /^(title|options|(product|variant|location)Id|description|seo.*)$/;

const newValues = ({ fields }: Change): string =>
  fields
    .filter(({ field, after }) => !GOES_WITHOUT_SAYING.test(field) && (after !== '0' || field === 'onHand'))
    .map(({ field, after }) => `${fieldName(field)}: ${after}`)
    .join(' · ');

const nounOf = ({ kind }: Change): string => humanize(KINDS[kind as Kind].noun);

export const PreviewCards: FC<{ preview: Preview }> = ({ preview: { counts, errors, warnings, changes } }) => {
  const edits = changes.filter(({ action, fields }) => action === 'updated' && fields.length > 0);
  const others = changes.filter(({ action }) => action !== 'updated');
  const emptied = edits.flatMap(({ fields }) => fields).filter(({ after }) => after === 'none').length;
  const total = counts.created + counts.updated + counts.deleted;
  return (
    <>
      {counts.errors > 0 && (
        <>
          <Banner tone="critical" title={`The file has ${plural(counts.errors, 'error')}`}>
            <p>Nothing is imported until every row is right.</p>
          </Banner>
          <RowNotes title="Errors" hint={firstOf(counts.errors)} notes={errors} />
        </>
      )}
      {counts.errors === 0 && total === 0 && (
        <Banner tone="info" title="Nothing would change">
          <p>The store already says what this file says.</p>
        </Banner>
      )}
      {total > 0 && (
        <Figures
          items={Object.entries({
            'Records changed': counts.updated,
            'Records added': counts.created,
            'No longer stocked': counts.deleted,
          }).map(([label, count]) => ({ label, value: count.toLocaleString('en-US') }))}
        />
      )}
      {emptied > 0 && (
        <Banner tone="warning" title={`${plural(emptied, 'value')} below would be emptied`}>
          <p>A blank cell empties its value. To keep the value, fill the cell in or leave its column out.</p>
        </Banner>
      )}
      {warnings.length > 0 && <RowNotes title="Warnings" notes={warnings} />}
      {edits.length > 0 && (
        <Card title="Changes" hint={firstOf(counts.updated)} flush>
          <ChangeTable changes={edits} before="Now" after="After the import" />
        </Card>
      )}
      {others.length > 0 && (
        <TableCard
          title={counts.deleted > 0 ? 'Added and removed' : 'Added'}
          hint={total > PREVIEW_ITEMS && `The first ${others.length}.`}
          label="Added and removed"
          rows={others}
          columns={[
            { label: 'Record', cell: ({ label }) => label },
            { label: 'Kind', cell: (change) => <Badge>{nounOf(change)}</Badge> },
            {
              label: 'Values',
              cell: (change) => (change.action === 'created' ? newValues(change) : 'No longer stocked'),
            },
          ]}
        />
      )}
    </>
  );
};
