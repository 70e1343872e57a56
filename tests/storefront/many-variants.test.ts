import { expect, test } from 'vitest';
import { rows } from '../../server/engine/table.ts';
import { openStore } from '../server/small-store.ts';
import { attributesOf, textOf } from './html-forms.ts';
import { openVisitor } from './visitor.ts';

const named = (prefix, count) => Array.from({ length: count }, (_, at) => `${prefix}${at + 1}`);

// The poster is untracked, so each of its 2,048 variants can be bought.
const setUp = openStore();
setUp.must('products.addOption', { id: 'prod_4', name: 'Motif', values: named('M', 16) });
setUp.must('products.addOption', { id: 'prod_4', name: 'Size', values: named('S', 16) });
setUp.must('products.addOption', { id: 'prod_4', name: 'Frame', values: named('F', 8) });
const { state } = setUp.store;
const variants = rows(state.variants).filter(({ productId }) => productId === 'prod_4');

const linksIn = (page) =>
  [...page.html.matchAll(/<a( [^>]*)>(.*?)<\/a>/gs)].map(([, tag, inner]) => ({
    ...attributesOf(tag),
    text: textOf(inner).trim(),
  }));
const follow = (load, page, text) =>
  load(new URL(linksIn(page).find((link) => link.text === text).href, page.url).href);

test("a product's page lists its variants 100 at a time", async () => {
  const { open, load } = openVisitor({ state });
  const first = await open('/admin/products/prod_4');
  expect(linksIn(first).filter(({ href }) => href.includes('variants/var_'))).toHaveLength(100);
  expect((await follow(load, first, 'Next')).text).toContain('101–200 of 2,048');
  expect((await open('/admin/products/prod_4?page=99')).text).toContain('2,001–2,048 of 2,048');
  expect((await open('/admin/products/prod_1')).html).not.toContain('aria-label="Pages"');
});

test('more variants than one save takes are edited a page at a time', async () => {
  const { open, load, store } = openVisitor({ state });
  const first = await (await open('/admin/bulk-edit?selected=prod_4')).submit('save', { 'items.249.price': '11' });
  const refused = await (await follow(load, first, 'Next')).submit('save', {
    'items.0.price': '12',
    'items.1.price': 'twelve',
  });
  const second = await refused.submit('save', { 'items.1.price': '13' });
  expect([first.status, refused.status, second.status]).toEqual([200, 400, 200]);
  expect(second.text).toContain('Edited 2 variants in bulk');
  expect(second.text).toContain('251–500 of 2,048');
  const changed = rows(store.state.variants).filter(({ productId, price }) => productId === 'prod_4' && price !== 999);
  expect(changed.map(({ price }) => price).sort()).toEqual([1100, 1200, 1300]);
});

test('a shopper chooses among many variants one option at a time', async () => {
  const { open, load } = openVisitor({ state });
  let page = await open('/shop/products/poster');
  expect(linksIn(page).filter(({ href }) => href.includes('?variant='))).toHaveLength(16 + 16 + 8);
  for (const value of ['F7', 'M12', 'S3']) page = await follow(load, page, value);
  expect((await page.submit('add')).text).toContain('Poster – M12 / S3 / F7');
});

test('a value that does not come with the chosen ones leads to a variant that keeps the earlier options', async () => {
  const { open, load, must } = openVisitor({ state });
  const idOf = (name) => variants.find(({ options }) => options.join(' ') === name).id;
  must('variants.update', { id: idOf('M2 S2 F1'), offered: false });
  const page = await follow(load, await open(`/shop/products/poster?variant=${idOf('M2 S1 F1')}`), 'S2');
  expect((await page.submit('add')).text).toContain('Poster – M2 / S2 / F2');
});
