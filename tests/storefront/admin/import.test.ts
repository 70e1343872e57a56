import { expect, test } from 'vitest';
import { find } from '../../../server/engine/table.ts';
import { previewImport } from '../../../server/store/sheets/queries.ts';
import { REPRICING } from '../../server/small-store.ts';
import { openVisitor } from '../visitor.ts';

const PRICES = 'Variant SKU,Variant Price\nMUG-B,13.00';

async function preview(content, options?) {
  const visitor = openVisitor(options);
  const form = await visitor.open('/admin/import');
  return { ...visitor, page: await form.submit('preview', { file: new File([content], 'prices.csv') }) };
}

test('an upload over the usual limit on a form is previewed, changes nothing until imported, and acts once', async () => {
  const { page, store } = await preview(`${PRICES}\n${' '.repeat(3 * 1024 * 1024)}`);
  expect(page.text).toMatch(/Mug – Blue\s*Price\s*\$12\.50\s*\$13\.00/);
  expect(store.journal).toEqual([]);
  expect((await page.submit('import')).text).toContain('Imported prices.csv');
  await page.submit('import');
  expect(store.journal.map(({ outcome }) => outcome)).toEqual(['committed', 'replayed']);
  expect(JSON.stringify(store.journal[0].input).length).toBeLessThan(10_000);
});

test("a conflict shows the colleague's change and a fresh preview, which can then be imported", async () => {
  const { page, store } = await preview(PRICES, { faults: [REPRICING] });
  const conflict = await page.submit('import');
  expect(conflict.status).toBe(412);
  expect(conflict.text).toMatch(/Changed by Sam marketing.*\$14\.00\s*\$13\.00/s);
  await conflict.submit('import');
  expect(find(store.state.variants, 'var_2').price).toBe(1300);
});

test.each([
  [`${PRICES}\nBOWL,<b>`, /3\s*Variant Price\s*.*is not a number/],
  ['Email,Phone\na,b', /no known layout/],
  ['x'.repeat(16 * 1024 * 1024), /limit of 15 MB/],
])('a file that cannot be imported says why, and offers no import (%#)', async (content, message) => {
  const { page } = await preview(content);
  expect(page.text).toMatch(message);
  expect(page.html).not.toMatch(/<b>|save-bar/);
});

test('the columns of an unknown layout can be named, and the file then imported', async () => {
  const { page, load, store } = await preview('Artikel;Pris\nMUG-B;13,00');
  expect(page.text).toMatch(/Name the columns.*Artikel\s*MUG-B/s);
  const named = { column0: 'Artikel=Variant SKU', column1: 'Pris=Variant Price' };
  for (const value of Object.values(named)) expect(page.html).toContain(`<option value="${value}"`);
  await (await load(`${page.url}&${new URLSearchParams(named)}`)).submit('import');
  expect(find(store.state.variants, 'var_2').price).toBe(1300);
});

test.each([
  ["what the list's filter finds", '?status=draft', [], ['vase']],
  ['only the ticked rows', '', ['prod_2:1', 'prod_3:1'], ['bowl', 'vase']],
])('an export holds %s', async (_, search, ticked, handles) => {
  const { open, load } = openVisitor();
  const list = await open(`/admin/products${search}`);
  const [, target, fields] = /<form action="([^"]*export[^"]*)" data-takes-selection[^>]*>(.*?)<\/form>/s.exec(
    list.html,
  );
  const sent = [...fields.matchAll(/name="(\w+)" value="(\w*)"/g)].map(([, name, value]) => [name, value]);
  const query = new URLSearchParams([...sent, ...ticked.map((value) => ['selected', value])]);
  const { headers, html } = await load(new URL(`${target}?${query}`, list.url).href);
  expect(headers.get('Content-Disposition')).toContain('products.csv');
  expect(html.match(/(?<=\n)\w+/g)).toEqual(handles);
});

test('a ticked variant that is not stocked yet exports rows in which to fill in its opening stock', async () => {
  const { open, store, must, row } = openVisitor();
  const { html: text } = await open('/admin/export/inventory?selected=var_4:1');
  expect(text.trim().split('\n').slice(1)).toEqual(
    ['Warehouse', 'Depot'].map((place) => expect.stringContaining(`VASE,${place},${'not stocked,'.repeat(5)}`)),
  );
  expect(previewImport.run(store, { text })).toMatchObject({ errors: [], warnings: [], changes: [] });
  const filled = { text: `${text.trim()}7` };
  must('imports.apply', { ...filled, token: previewImport.run(store, filled).token });
  expect(row('inventory', 'inv_4')).toMatchObject({ variantId: 'var_4', locationId: 'loc_2', onHand: 7 });
});
