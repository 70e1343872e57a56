import type { FC } from 'hono/jsx';
import { runQuery } from '../../../server/engine/aside.ts';
import { Refusal } from '../../../server/engine/refusal.ts';
import { fieldName } from '../../../server/store/changes.ts';
import { labelOf } from '../../../server/store/labels.ts';
import { applyImport } from '../../../server/store/sheets/commands.ts';
import { LayoutRefusal } from '../../../server/store/sheets/layouts.ts';
import { PREVIEW_ITEMS, type Preview, previewImport } from '../../../server/store/sheets/queries.ts';
import { FORMAT_NAMES, type Note, rowsOf } from '../../../server/store/sheets/sheet.ts';
import { type ImportSource, readToken } from '../../../server/store/sheets/source.ts';
import { KINDS, type Kind } from '../../../server/store/state.ts';
import { humanize, plural } from '../../../server/values/text.ts';
import { Badge, Banner, Card, Figures, LinkButton } from '../../ui/content.tsx';
import { Form, SaveBar } from '../../ui/form.tsx';
import { ChangeTable } from '../../ui/records.tsx';
import { TableCard } from '../../ui/table.tsx';
import { action, type Page } from '../../web/page.ts';
import { here, type Visit } from '../../web/visit.ts';
import { ChangesByOthers } from '../frame/conflict.tsx';
import { Layout, type Link } from '../frame/layout.tsx';
import { ColumnForm, namedColumns } from './column-form.tsx';
import { findUpload, IMPORT_PATH } from './uploads.ts';

export const PREVIEW_PATH = `${IMPORT_PATH}/preview`;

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

const PreviewCards: FC<{ preview: Preview }> = ({ preview: { counts, errors, warnings, changes } }) => {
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
          <p>
            {warnings.length > 0
              ? 'The warnings below say what is not applied.'
              : 'The store already has the values that were read.'}{' '}
            A blank title, status, price, weight or quantity keeps its value, and columns such as barcode and tax are
            not read.
          </p>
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

function sourceOf({ episode, query }: Visit): ImportSource {
  const fileId = query.get('file');
  const file = fileId ? { fileId } : findUpload(episode, query.get('upload') ?? '');
  if (!file) throw new Refusal('NOT_FOUND', 'No file is waiting to be imported. Choose it again.');
  return { ...file, locationId: query.get('location') ?? undefined, columns: namedColumns(query) };
}

const ANOTHER = <LinkButton href={IMPORT_PATH}>Choose another file</LinkButton>;

export const importPreviewPage: Page<Preview | Refusal> = {
  path: PREVIEW_PATH,
  async load(visit) {
    try {
      return await runQuery(previewImport, visit.store, sourceOf(visit));
    } catch (error) {
      if (error instanceof Refusal) return error;
      throw error;
    }
  },
  View({ loaded: preview, ...visit }) {
    const { state, store, rejection } = visit;
    const frame = { title: 'Preview of the import', back: ['Import', IMPORT_PATH] as Link };
    if (!preview || preview instanceof Refusal) {
      return (
        <Layout {...frame} actions={ANOTHER}>
          <Banner tone="critical" title="There is nothing to preview">
            <p>{Object.values(preview?.details.fields ?? {})[0] ?? preview?.message}</p>
          </Banner>
          {preview instanceof LayoutRefusal && <ColumnForm source={sourceOf(visit)} />}
        </Layout>
      );
    }
    const source = sourceOf(visit);
    const name = source.name ?? labelOf(state, source.fileId ?? '');
    if (visit.query.has('naming')) {
      return (
        <Layout {...frame} subtitle={name} actions={ANOTHER}>
          <ColumnForm source={source} />
        </Layout>
      );
    }
    const actions = [<LinkButton href={here(visit, { naming: '1' })}>Name the columns</LinkButton>, ANOTHER];
    const shown = new Set(preview.changes.map(({ id }) => id));
    const previewedAt = rejection ? readToken(rejection.form.text('token')).at : state.now;
    const missed = store.journal
      .filter(({ at }) => at > previewedAt)
      .map((entry) => ({ ...entry, patches: entry.patches.filter(({ id }) => shown.has(id)) }))
      .filter(({ patches }) => patches.length > 0);
    return (
      <Layout {...frame} subtitle={`${name} · ${FORMAT_NAMES[preview.format]}`} actions={actions}>
        <Form action="import">
          <input type="hidden" name="token" value={preview.token} />
          <ChangesByOthers entries={missed} />
          <PreviewCards preview={preview} />
          {preview.changes.length > 0 && <SaveBar label="Import" cancel="/admin/products" />}
        </Form>
      </Layout>
    );
  },
  actions: {
    import: action(
      applyImport,
      (form, visit) => ({ ...sourceOf(visit), token: form.text('token') }),
      (_, { store }) => {
        const { patches = [] } = store.journal.findLast(({ outcome }) => outcome === 'committed') ?? {};
        return patches.some(({ kind }) => kind === 'products' || kind === 'variants')
          ? '/admin/products'
          : '/admin/inventory';
      },
    ),
  },
};
