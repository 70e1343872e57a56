import { invalid } from '../../../server/engine/refusal.ts';
import { rows } from '../../../server/engine/table.ts';
import { MAX_SHEET_MEGABYTES } from '../../../server/store/sheets/grid.ts';
import { tidyLine } from '../../../server/store/sheets/row.ts';
import { cut } from '../../../server/store/sheets/sheet.ts';
import { Card } from '../../ui/content.tsx';
import { Choices, FileField, OnlyWhen, type Option, Select, TextArea } from '../../ui/fields.tsx';
import { Form, Submit } from '../../ui/form.tsx';
import type { Page } from '../../web/page.ts';
import type { PostedForm } from '../../web/posted-form.ts';
import type { Visit } from '../../web/visit.ts';
import { Layout } from '../frame/layout.tsx';
import { locationOptions } from '../inventory/location-list.tsx';
import { PREVIEW_PATH } from './preview.tsx';
import { IMPORT_PATH, keepUpload } from './uploads.ts';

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
    return { upload: await keepUpload(episode, 'typed rows', Buffer.from(form.text('rows'))) };
  }
  const file = form.data.get('file');
  if (!(file instanceof File) || !file.name) throw invalid({ file: 'Choose a file.' });
  const name = cut(tidyLine(file.name), 120) || 'a file';
  return { upload: await keepUpload(episode, name, Buffer.from(await file.arrayBuffer())) };
}

export const importPage: Page = {
  path: IMPORT_PATH,
  View({ state }) {
    const sheets = rows(state.files)
      .filter(({ name }) => /\.(csv|tsv|txt)$/i.test(name))
      .map(({ id, name }): Option => [id, name])
      .reverse();
    return (
      <Layout title="Import products or inventory" back={['Products', '/admin/products']} narrow>
        <Form action="preview" upload>
          <Card
            title="File"
            hint="A product or inventory CSV in Shopify's layout, or a product CSV in WooCommerce's. For any other, you name the columns next."
          >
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
