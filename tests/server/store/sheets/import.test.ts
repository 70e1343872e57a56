import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { rows } from '../../../../server/engine/table.ts';
import { brokenInvariants } from '../../../../server/store/invariants.ts';
import { seedStore } from '../../../../server/store/seed/seed-store.ts';
import { exportInventory, exportProducts } from '../../../../server/store/sheets/queries.ts';
import { describeNote } from '../../../../server/store/sheets/sheet.ts';
import { previewOf } from '../../sheet-inputs.ts';
import { MARKETING, openStore, REPRICING, SMALL } from '../../small-store.ts';

function imported(source, options = {}) {
  const shop = openStore(options);
  const input = typeof source === 'string' ? { text: source } : source;
  const outcome = shop.send('imports.apply', { ...input, token: previewOf(shop.store.state, input).token });
  expect(brokenInvariants(shop.store.state)).toEqual([]);
  return { ...shop, outcome };
}

test('an absent column leaves values alone, and a blank cell empties only what may be empty', () => {
  const { row, outcome } = imported('Handle,Tags,Option1 Value,Variant Price\nmug,,Red,\nmug,,blue,13.00');
  expect(outcome.result).toEqual(['prod_1']);
  expect(row('products', 'prod_1')).toMatchObject({ title: 'Mug', status: 'active', tags: [], imageIds: ['file_1'] });
  expect(row('variants', 'var_1')).toMatchObject({ price: 1250, version: 1 });
  expect(row('variants', 'var_2')).toMatchObject({ price: 1300, sku: 'MUG-B' });
});

test('new products and variants arrive with their stock, in one command', () => {
  const text = `Handle,Title,Option1 Name,Option1 Value,SKU,Price,Inventory quantity
jug,Jug,Size,S,J-S,9,4
jug,,,L,J-L,11,-2
mug,,,Teal,MUG-T,12.5,1`;
  const { store, row } = imported({ base64: gzipSync(text).toString('base64'), name: 'new.csv', locationId: 'loc_2' });
  expect(store.journal).toMatchObject([{ summary: 'Imported new.csv' }]);
  expect(row('products', 'prod_5')).toMatchObject({ handle: 'jug', status: 'draft', optionNames: ['Size'] });
  expect(row('variants', 'var_8')).toMatchObject({ productId: 'prod_1', options: ['Teal'], price: 1250 });
  expect(rows(store.state.inventory).slice(3)).toMatchObject(
    [4, 0, 1].map((onHand) => ({ onHand, locationId: 'loc_2' })),
  );
});

test('a WooCommerce file adds its products once, however often it is imported', () => {
  const text = 'Type,SKU,Name,Regular price\nsimple,M-2,Mug,8\nsimple,,Saucer,3\ngrouped,SET,Set,';
  const { store } = imported(text);
  expect(
    rows(store.state.products)
      .map(({ handle }) => handle)
      .slice(4),
  ).toEqual(['mug-2', 'saucer']);
  expect(previewOf(store.state, { text }).changes).toEqual([]);
});

test('an available quantity comes on top of what is committed, and one on hand does not', () => {
  expect(imported('SKU,Location,Available\nBOWL,Warehouse,3').row('inventory', 'inv_3').onHand).toBe(5);
  expect(imported('SKU,Location,On hand\nBOWL,Warehouse,3').row('inventory', 'inv_3').onHand).toBe(3);
});

test('two variants can swap their SKUs', () => {
  const { row } = imported('Handle,Option1 Value,SKU,Price\nmug,Red,MUG-B,\nmug,Blue,MUG-R,');
  expect(row('variants', 'var_1').sku).toBe('MUG-B');
});

test.each([
  ['Variant SKU,Price\nBOWL,21\nVASE,abc', 'Row 3, Price: "abc" is not a number'],
  ['Variant SKU,Price\nBOWL,21\nJUG,5', 'Row 3, Variant SKU: The store has no such product'],
  ['Handle,Title,SKU,Price\njug,Jug,bowl,5', 'Row 2, SKU: Bowl has the same SKU'],
  ['Handle,Title,SKU,Price\njug,Jug,J,', 'Row 2, Price: A new variant needs a price'],
  ['Handle,Price\nmug,5', 'Row 2: The row matches no variant of Mug'],
  ['Handle,Option1 Name,Option1 Value,Price\nbowl,Size,L,5', 'Row 2, Option1 Name: Bowl keeps its options'],
  ['Variant SKU,Compare-at price\nBOWL,19', 'Row 2, Compare-at price: The compare-at price, $19.00, must be higher'],
  ['Variant SKU,Inventory tracker\nBOWL,', 'Row 2, Inventory tracker: A blank cell here stops tracking'],
  ['SKU,Location,On hand\nBOWL,Attic,4', 'Row 2, On hand: The store has no location "Attic"'],
  ['SKU,Location,On hand\nMUG-B,Depot,1\nMUG-B,Depot,2', 'Row 3, Location: Row 2 has the same variant'],
  ['SKU,Location,On hand\nBOWL,Warehouse,not stocked', 'still has stock'],
  ['SKU,Location,On hand (current),On hand (new)\nBOWL,Warehouse,9,20', 'expects 9 on hand, but there are 10'],
])('nothing of %j is imported', (text, error) => {
  expect(previewOf(SMALL, { text }).errors.map(describeNote)).toEqual([expect.stringContaining(error)]);
  const { outcome, store } = imported(text);
  expect([outcome.refusal.code, store.state]).toEqual(['VALIDATION', SMALL]);
});

test('a count below what is committed is imported, with a warning', () => {
  const text = 'SKU,Location,On hand\nBOWL,Warehouse,1';
  expect(previewOf(SMALL, { text }).warnings.map(describeNote)).toEqual([
    expect.stringContaining('1 fewer than are committed'),
  ]);
  expect(imported(text).row('inventory', 'inv_3')).toMatchObject({ onHand: 1, committed: 2 });
});

test('a change since the preview is a conflict only if it is to a record that the import changes', () => {
  const text = 'Variant SKU,Price\nMUG-B,13.00';
  const { outcome, row } = imported(text, { faults: [REPRICING] });
  expect(outcome.refusal).toMatchObject({ status: 412, message: expect.stringContaining('Mug – Blue changed') });
  expect(row('variants', 'var_2').price).toBe(1400);

  const { must, codeOf } = openStore();
  const { token } = previewOf(SMALL, { text });
  must('variants.update', { id: 'var_3', price: '21.00' });
  expect(codeOf('imports.apply', { text: text.replace('13', '15'), token })).toBe('VERSION_MISMATCH');
  expect(codeOf('imports.apply', { text, token })).toBe('ok');
});

test('a role that cannot change stock cannot import it', () => {
  expect(imported('SKU,Location,On hand\nBOWL,Warehouse,4', { actor: MARKETING }).outcome.refusal.code).toBe(
    'FORBIDDEN',
  );
});

test('a compressed file is held to the same limit', () => {
  const base64 = gzipSync(Buffer.alloc(16 * 1024 * 1024)).toString('base64');
  expect(() => previewOf(SMALL, { base64 })).toThrow('limit of 15 MB');
});

test('an export runs no formula, and imports back with no change', () => {
  const { store, must } = openStore({ state: seedStore(1) });
  must('products.create', {
    title: '=SUM(A1)  "cafe\u0301"',
    vendor: "'+1",
    tags: ['-5%', "'90s"],
    description: '1 < 2 & <b>\n\n\n  indented\ttab',
    seoDescription: '@home\nagain',
    optionNames: ['+Size'],
    variants: ['007', "'x", '1E+5'].map((sku, index) => ({ sku, options: [`-${index}`], price: '1.00' })),
  });
  must('inventory.create', { variantId: rows(store.state.variants).at(-1).id, locationId: 'loc_1', onHand: 2 });
  for (const { text } of [exportProducts.run(store, {}), exportInventory.run(store, {})]) {
    expect(text).toContain("'=SUM(A1)");
    expect(text).not.toMatch(/(^|,)"?[=+@-]/m);
    expect(previewOf(store.state, { text })).toMatchObject({ errors: [], warnings: [], changes: [] });
  }
  const elsewhere = imported(exportProducts.run(store, { q: 'SUM(A1)' }).text);
  expect(elsewhere.row('products', 'prod_5')).toMatchObject({
    title: '=SUM(A1) "café"',
    vendor: "'+1",
    description: '1 < 2 & <b>\n\nindented tab',
  });
  expect(
    rows(elsewhere.store.state.variants)
      .map(({ sku }) => sku)
      .slice(-3),
  ).toEqual(['007', "'x", '1E+5']);
});
