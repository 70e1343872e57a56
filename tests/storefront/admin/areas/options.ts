import { openStore } from '../../../server/small-store.ts';

const sized = openStore();
sized.must('products.addOption', { id: 'prod_1', name: 'Size', values: ['S'] });

// biome-ignore format: one action to a line reads as a table
export const FORMS = [
  ['products/prod_2/options', 'add', { name: 'Size', values: 'S, L' }, 'var_6', { productId: 'prod_2', options: ['L'], price: 2000 }],
  ['products/prod_1/options', 'rename', { 'optionNames.1': 'Volume' }, 'prod_1', { optionNames: ['Color', 'Volume'] }],
  ['products/prod_1/options', 'remove', { name: 'Size' }, 'var_2', { options: ['Blue'] }],
].map((row) => [...row, sized.store.state]);
