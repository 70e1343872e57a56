import { invalid, Refusal } from '../../../server/engine/refusal.ts';
import { rows } from '../../../server/engine/table.ts';
import { labelOf } from '../../../server/store/labels.ts';
import { applyImport } from '../../../server/store/sheets/commands.ts';
import { MAX_SHEET_MEGABYTES } from '../../../server/store/sheets/grid.ts';
import { type Preview, previewImport } from '../../../server/store/sheets/queries.ts';
import { tidyLine } from '../../../server/store/sheets/row.ts';
import { cut, FORMAT_NAMES } from '../../../server/store/sheets/sheet.ts';
import { type ImportSource, readToken } from '../../../server/store/sheets/source.ts';
import { Banner, Card, LinkButton } from '../../ui/content.tsx';
import { Choices, FileField, OnlyWhen, type Option, Select, TextArea } from '../../ui/fields.tsx';
import { Form, SaveBar, Submit } from '../../ui/form.tsx';
import { action, type Page } from '../../web/page.ts';
import type { PostedForm } from '../../web/posted-form.ts';
import type { Visit } from '../../web/visit.ts';
import { ChangesByOthers } from '../frame/conflict.tsx';
import { Layout, type Link } from '../frame/layout.tsx';
import { locationOptions } from '../inventory/level-list.tsx';
import { PreviewCards } from './preview.tsx';
import { findUpload, IMPORT_PATH, keepUpload } from './uploads.ts';

const PREVIEW_PATH = `${IMPORT_PATH}/preview`;

const SOURCES: Option[] = [
  ['upload', 'Upload a file'],
  ['library', 'Use a file from the library'],
  ['text', 'Type or paste the rows'],
];

/** The query parameter that names the file. */
async function chosenFile(form: PostedForm, { episode }: Visit): Promise<Record<string, string>> {
  if (form.text('source') === 'library') {
    if (!form.text('fileId')) throw invalid({ fileId: 'Choose a file.' });
    return { file: form.text('fileId') };
  }
  if (form.text('source') === 'text') {
    if (!form.text('rows').trim()) throw invalid({ rows: 'Enter a header and at least one row.' });
    return { upload: keepUpload(episode, 'typed rows', Buffer.from(form.text('rows'))) };
  }
  const file = form.data.get('file');
  if (!(file instanceof File) || !file.name) throw invalid({ file: 'Choose a file.' });
  const name = cut(tidyLine(file.name), 120) || 'a file';
  return { upload: keepUpload(episode, name, Buffer.from(await file.arrayBuffer())) };
}

const choosePage: Page = {
  path: IMPORT_PATH,
  View({ state }) {
    const sheets = rows(state.files)
      .filter(({ name }) => /\.(csv|tsv|txt)$/i.test(name))
      .map(({ id, name }): Option => [id, name])
      .reverse();
    return (
      <Layout title="Import products or inventory" back={['Products', '/admin/products']} narrow>
        <Form action="preview" upload>
          <Card title="File" hint="A product or inventory CSV in Shopify's layout, or a product CSV in WooCommerce's.">
            <Choices name="source" label="Source" options={SOURCES} value="upload" inline />
            <OnlyWhen name="source" is={['upload']}>
              <FileField name="file" label="CSV file" hint={`Up to ${MAX_SHEET_MEGABYTES} MB.`} />
            </OnlyWhen>
            <OnlyWhen name="source" is={['library']}>
              <Select name="fileId" label="File in the library" options={[['', 'Choose a file'], ...sheets]} />
            </OnlyWhen>
            <OnlyWhen name="source" is={['text']}>
              <TextArea
                name="rows"
                label="Rows"
                hint="Start with a header, such as Variant SKU,Variant Price."
                rows={8}
              />
            </OnlyWhen>
            <Select
              name="locationId"
              label="Location for quantities"
              hint="For a file that names no location, or only one that this store lacks."
              options={[['', 'Where each variant is stocked'], ...locationOptions(state)]}
            />
          </Card>
          <Card title="How a file is read">
            <p>A row finds its product by handle or SKU, and its variant by options or SKU. Any other row adds one.</p>
            <p>
              An absent column leaves values alone. A blank cell empties its value, unless that is a title, status,
              price, weight or quantity.
            </p>
            <p>Nothing changes until you have seen the preview.</p>
          </Card>
          <div>
            <Submit>Preview import</Submit>
          </div>
        </Form>
      </Layout>
    );
  },
  actions: {
    async preview(form, visit) {
      const location = form.text('locationId');
      return `${PREVIEW_PATH}?${new URLSearchParams({ ...(await chosenFile(form, visit)), ...(location && { location }) })}`;
    },
  },
};

function sourceOf({ episode, query }: Visit): ImportSource {
  const fileId = query.get('file');
  const file = fileId ? { fileId } : findUpload(episode, query.get('upload') ?? '');
  if (!file) throw new Refusal('NOT_FOUND', 'No file is waiting to be imported. Choose it again.');
  return { ...file, locationId: query.get('location') ?? undefined };
}

const ANOTHER = <LinkButton href={IMPORT_PATH}>Choose another file</LinkButton>;

const previewPage: Page = {
  path: PREVIEW_PATH,
  View(visit) {
    const { state, store, rejection } = visit;
    const frame = { title: 'Preview of the import', back: ['Import', IMPORT_PATH] as Link };
    let source: ImportSource;
    let preview: Preview;
    try {
      source = sourceOf(visit);
      preview = previewImport.run(store, source);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return (
        <Layout {...frame} actions={ANOTHER}>
          <Banner tone="critical" title="There is nothing to preview">
            <p>{Object.values(error.details.fields ?? {})[0] ?? error.message}</p>
          </Banner>
        </Layout>
      );
    }
    const name = source.name ?? labelOf(state, source.fileId ?? '');
    const shown = new Set(preview.changes.map(({ id }) => id));
    const previewedAt = rejection ? readToken(rejection.form.text('token')).at : state.now;
    const missed = store.journal
      .filter(({ at }) => at > previewedAt)
      .map((entry) => ({ ...entry, patches: entry.patches.filter(({ id }) => shown.has(id)) }))
      .filter(({ patches }) => patches.length > 0);
    return (
      <Layout {...frame} subtitle={`${name} · ${FORMAT_NAMES[preview.format]}`} actions={ANOTHER}>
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

export const importPages: Page[] = [choosePage, previewPage];
