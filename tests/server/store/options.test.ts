import { expect, test } from 'vitest';
import { variantsOf } from '../../../server/store/catalog/lookups.ts';
import { openStore } from '../small-store.ts';

const MUG = { id: 'prod_1' };

test('the variants take the first value of a new option, and each further value copies them', () => {
  const { must, store } = openStore();
  must('products.addOption', { ...MUG, name: 'Size', values: ['S', 'L'] });
  expect(variantsOf(store.state, 'prod_1')).toMatchObject([
    { id: 'var_1', options: ['Red', 'S'], sku: 'MUG-R' },
    { id: 'var_2', options: ['Blue', 'S'], sku: 'MUG-B' },
    { options: ['Red', 'L'], sku: '', price: 1250, offered: false, imageId: 'file_1' },
    { options: ['Blue', 'L'], sku: '', price: 1250, offered: true },
  ]);
});

test('an option goes only once the variants differ without it', () => {
  const { must, send, row } = openStore();
  must('products.addOption', { ...MUG, name: 'Size', values: ['S'] });
  expect(send('products.removeOption', { ...MUG, name: 'Color' }).refusal.message).toContain('Red / S and Blue / S');
  must('variants.delete', { id: 'var_1' });
  must('products.removeOption', { ...MUG, name: 'color' });
  expect([row('products', 'prod_1').optionNames, row('variants', 'var_2').options]).toEqual([['Size'], ['S']]);
});

test.each([
  ['name', 'products.addOption', { name: 'COLOR', values: ['a'] }],
  ['values', 'products.addOption', { name: 'Size', values: ['s', 'S'] }],
  ['values', 'products.addOption', { name: 'Size', values: [] }],
  ['name', 'products.removeOption', { name: 'Size' }],
])('a wrong %s in %s is refused by name', (field, command, input) => {
  expect(Object.keys(openStore().send(command, { ...MUG, ...input }).refusal.details.fields)).toEqual([field]);
});
